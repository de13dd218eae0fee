"""Finding every haiku within edit distance 5, beside rapidfuzz's cdist on all cores.

    python benchmarks/haiku_neighbours.py [--queries 10000] [--corpus 150000]

The loaded haiku are filled up with recombined lines. Both sides compare as written and by kana, honka's time
includes building its index, and the answers must agree.
"""

import argparse
import os
import random
import time

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from honka.api.haiku import haiku_session
from honka.haiku.neighbours import TOO_CLOSE, HaikuIndex, Keys, keys_of
from honka.haiku.store import map_stored
from honka.text.script.kana import UNKNOWN
from honka.text.sound import sound_key


def recombined(scansions, count, seed):
    lines = [scansion.line_words for scansion in scansions if len(scansion.breaks) == 3]
    choose = random.Random(seed).choice
    poems = ([word for place in range(3) for word in choose(lines)[place]] for _ in range(count))
    return [
        Keys("".join(word.chars for word in words), sound_key("".join(word.kana for word in words)))
        for words in poems
    ]


def with_honka(queries, corpus):
    names = [str(row) for row in range(len(corpus))]
    found = HaikuIndex(names, names, corpus).nearest(queries, len(corpus), TOO_CLOSE)
    return [{int(near.id) for near in row} for row in found]


def with_cdist(queries, corpus):
    found = [set() for _ in queries]
    for asked, stored in zip(zip(*queries, strict=True), zip(*corpus, strict=True), strict=True):
        for start in range(0, len(asked), 2000):
            batch = asked[start : start + 2000]
            distances = cdist(
                batch, stored, scorer=Levenshtein.distance, score_cutoff=TOO_CLOSE, dtype=np.uint8, workers=-1
            )
            for cell in np.flatnonzero(distances <= TOO_CLOSE).tolist():
                found[start + cell // len(stored)].add(cell % len(stored))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--queries", type=int, default=10_000)
    parser.add_argument("--corpus", type=int, default=150_000)
    options = parser.parse_args()

    with haiku_session() as db:
        scansions = [
            v for v in map_stored(db, lambda scansion: scansion) if UNKNOWN not in v.written + v.reading.kana
        ]
    real = [keys_of(scansion) for scansion in scansions[: options.corpus]]
    corpus = real + recombined(scansions, options.corpus - len(real), seed=0)
    queries = recombined(scansions, options.queries, seed=1)

    print(f"{len(queries):,} haiku among {len(corpus):,}, on {os.cpu_count()} cores")
    answers, seconds = [], []
    for method in (with_honka, with_cdist):
        wall, cpu = time.perf_counter(), time.process_time()
        answers.append(method(queries, corpus))
        seconds.append(time.perf_counter() - wall)
        print(f"{method.__name__:12} {seconds[-1]:6.2f} s ({time.process_time() - cpu:.2f} s of CPU)")
    assert answers[0] == answers[1], "the answers differ"
    print(f"The same {sum(map(len, answers[0])):,} pairs, {seconds[1] / seconds[0]:.1f} times as fast")


if __name__ == "__main__":
    main()
