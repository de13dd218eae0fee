"""Corpora of any size for the benchmarks, made by recombining the lines of the Hachidaishū.

    python benchmarks/synthetic.py 100000 poems.csv

Each poem takes its five lines from five poems at random. Real corpora keep bringing new lines as they grow,
so some lines are themselves spliced from two, at the end of a word.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

import click

from honka.ingest.catalogue.offers import read_source
from honka.ingest.load.readings import read_record
from honka.ingest.record import Record
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reading import Word

Line = tuple[Word, ...]
SPLICED = 0.3


def recombined(count: int, seed: int = 0, *, with_kana: bool = False) -> Iterator[Record]:
    """Numbered tanka. Without `with_kana` they are text alone, as users' files mostly are."""
    chance = random.Random(seed)
    lines, endings = _stock()
    for number in range(1, count + 1):
        poem = []
        for place in range(5):
            line = chance.choice(lines[place])
            if len(line) > 1 and chance.random() < SPLICED:
                head = line[: chance.randrange(1, len(line))]
                line = head + chance.choice(endings[place, len(_kana(head)), head[-1].pos])
            poem.append(line)
        text = "".join(word.surface for line in poem for word in line)
        yield Record(text, str(number), kana=" ".join(map(_kana, poem)) if with_kana else None)


def write_csv(path: Path, count: int, seed: int = 0, *, with_kana: bool = False) -> Path:
    """The same poems as a file for `honka ingest`."""
    columns = ["number", "text", "kana"][: 2 + with_kana]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for record in recombined(count, seed, with_kana=with_kana):
            writer.writerow([getattr(record, column) for column in columns])
    return path


@cache
def _stock() -> tuple[list[list[Line]], dict[tuple[int, int, str], list[Line]]]:
    """The lines of each place, and their endings by place, offset and the tag of the word before."""
    lines: list[list[Line]] = [[] for _ in range(5)]
    endings = defaultdict(list)
    lexicon = Lexicon()
    for _, records in read_source("hachidaishu"):
        for record in records:
            ends = read_record(record, lexicon).line_ends
            words_before = {
                end: at for at, end in enumerate(accumulate(len(w.kana) for w in record.words), 1)
            }
            if len(ends) != 5 or not words_before.keys() >= set(ends):
                continue
            cuts = [0, *(words_before[end] for end in ends)]
            for place in range(5):
                line = record.words[cuts[place] : cuts[place + 1]]
                if line[0].surface[:1] not in "ゝゞヾ々〳":  # a repeat mark needs what stood before it
                    lines[place].append(line)
                    for cut in range(1, len(line)):
                        endings[place, len(_kana(line[:cut])), line[cut - 1].pos].append(line[cut:])
    return lines, endings


def _kana(words: Line) -> str:
    return "".join(word.kana for word in words)


@click.command()
@click.argument("count", type=click.IntRange(min=1))
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seed", default=0, show_default=True)
@click.option("--with-kana", is_flag=True, help="Give each poem's reading and lines too.")
def main(count: int, path: Path, seed: int, with_kana: bool) -> None:
    """Write COUNT recombined poems to a CSV file."""
    write_csv(path, count, seed, with_kana=with_kana)


if __name__ == "__main__":
    main()
