"""What a word, a pair of words and a line break cost. `honka train haiku-reader` fits the weights."""

import gzip
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from honka.text.reader.haiku.entry import CLASSES, HAS_KANJI, Entry

WEIGHTS = Path(__file__).parents[2] / "data" / "haiku_reader.tsv.gz"
OLD, NEW, PLAIN = "old", "new", "plain"
"""The looks of a text, on which the cost of its words depends."""
CONNECTION, WORD_COST, CUT, STRADDLE = "connection", "word cost", "cut", "straddle"
UNIDIC_UNIT = 700
"""UniDic's costs are log probabilities times this."""
LONGEST_LINE = 15


def word_features(spelling: str, entry: Entry, look: str) -> list[str]:
    word_class, in_kanji = CLASSES[entry.word_class], bool(HAS_KANJI.search(spelling))
    script = "kanji" if in_kanji else "kana"
    word = f"{spelling}/{entry.kana}" if in_kanji else f"{spelling}/{word_class}"
    size = f"{script} {min(len(spelling), 3)}"
    shape = f"{word_class} {size}"
    general = [word, f"{word_class} {script}", *entry.traits]
    by_class = [f"{trait} {kind}" for trait in entry.traits for kind in (f"{word_class} {script}", size)]
    return [*general, *(f"{look}: {name}" for name in general), shape, *by_class, "word"]


def length_feature(line: int, excess: int) -> tuple[str, int]:
    """The name of the cost of a line's first mora too many or too few, and how many further ones it has."""
    return f"line {line + 1} {'long' if excess > 0 else 'short'}", abs(excess) - 1


class Weights:
    """They are held in the unit of UniDic's connections, so that the search need not scale those."""

    def __init__(self, named: Mapping[str, float]) -> None:
        self.named = named
        self.unit = UNIDIC_UNIT / named[CONNECTION]
        self.cut, self.straddle = self.of(CUT), self.of(STRADDLE)
        self.pairs = [[self.of(f"{first} > {second}") for first in CLASSES] for second in CLASSES]
        """By the class of a word, then that of the word before."""
        self.line_ends = [self.of(f"{name} >") for name in CLASSES]
        self.line_starts = [self.of(f"> {name}") for name in CLASSES]
        self.lengths = [
            [self._length(line, size - aim) for size in range(LONGEST_LINE + 1)]
            for line, aim in enumerate((5, 7, 5))
        ]

    def of(self, name: str) -> int:
        return round(self.named.get(name, 0.0) * self.unit)

    def word(self, spelling: str, entry: Entry, look: str) -> int:
        get = self.named.get
        learnt = sum([get(name, 0.0) for name in word_features(spelling, entry, look)])
        return round((learnt + self.named[WORD_COST] * entry.cost / UNIDIC_UNIT) * self.unit)

    def _length(self, line: int, excess: int) -> int:
        name, further = length_feature(line, excess)
        return self.of(name) + further * self.of("further mora") if excess else 0


@cache
def shipped_weights() -> Weights:
    rows = (line.split("\t") for line in gzip.decompress(WEIGHTS.read_bytes()).decode().splitlines())
    return Weights({name: float(weight) for name, weight in rows})
