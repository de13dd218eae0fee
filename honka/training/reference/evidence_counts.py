"""Counts the poems that have each word, each part of a compound and each long phrase, for the evidence."""

import gzip
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from honka.engine.explain.counts import FEWEST, LONGEST_IN_VOCABULARY, word_name
from honka.engine.explain.window_text import parts_of
from honka.text.lexicon.lexicon import Lexicon
from honka.text.old_japanese import heian_key
from honka.text.reading import Reading
from honka.text.words.marks import marked_key
from honka.text.words.tokens import tokens_of


def build_evidence_counts(tagged: Sequence[Reading], path: Path) -> None:
    lexicon = Lexicon()
    words: Counter[str] = Counter()
    parts: Counter[str] = Counter()
    keys = []
    for reading in tagged:
        tokens = tokens_of(reading, lexicon, "waka", reading.words)
        keys.append(heian_key(reading.key, reading.line_ends))
        words.update({word_name(token.lemma, token.lemma_kana) for token in tokens})
        parts.update({name for _, name in parts_of(keys[-1], "".join(map(marked_key, tokens))[::2])})
    tables = {"words": _kept(words), "parts": _kept(parts), "phrases": _kept(long_phrases(keys))}
    path.write_bytes(gzip.compress(json.dumps(tables, ensure_ascii=False).encode(), mtime=0))


def long_phrases(keys: Iterable[str]) -> Counter[str]:
    """Those that would lose a poem by growing. Any other has the count of the commonest that holds it."""
    size = LONGEST_IN_VOCABULARY + 1
    places = [(poem, key, at) for poem, key in enumerate(keys) for at in range(len(key))]
    found: Counter[str] = Counter()
    while places := [place for place in places if place[2] + size <= len(place[1])]:
        counts = Counter(phrase for _, phrase in {(poem, key[at : at + size]) for poem, key, at in places})
        places = [(poem, key, at) for poem, key, at in places if counts[key[at : at + size]] > FEWEST]
        for phrase, count in _kept(counts).items():
            found[phrase] = count
            for shorter in (phrase[1:], phrase[:-1]):
                if found[shorter] == count:
                    del found[shorter]
        size += 1
    return found


def _kept(counts: Counter[str]) -> dict[str, int]:
    """Commonest first."""
    kept = sorted((-count, name) for name, count in counts.items() if count > FEWEST)
    return {name: -count for count, name in kept}
