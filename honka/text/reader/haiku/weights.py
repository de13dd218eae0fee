"""What a word, a pair of words and a line break cost. `honka train haiku-reader` fits the weights."""

import gzip
from collections.abc import Hashable, Mapping
from functools import cache
from pathlib import Path

from honka.text.metre import HAIKU, LONGEST_LINE
from honka.text.reader.haiku.entry import CLASSES, HAS_KANJI, Entry

WEIGHTS = Path(__file__).parents[2] / "data" / "haiku_reader.tsv.gz"
OLD, NEW, PLAIN = "old", "new", "plain"
"""The looks of a text, on which the cost of its words depends."""
CONNECTION, WORD_COST, CUT = "connection", "word cost", "cut"
UNIDIC_UNIT = 700
"""UniDic's costs are log probabilities times this."""

# The metre's costs are low enough that it decides only between readings that are both likely.
_ONE_OVER = (2.0, 2.2, 2.6)
"""For each line. The first runs over most often."""
_ONE_UNDER, _EACH_FURTHER, _STRADDLE = 4.5, 2.5, 6.0


def word_features(spelling: str, entry: Entry, look: str) -> list[str]:
    in_kanji = bool(HAS_KANJI.search(spelling))
    shared = _shared_features(entry.word_class, entry.traits, in_kanji, len(spelling), look)
    return [*_own_features(spelling, entry, in_kanji, look), *shared]


def _own_features(spelling: str, entry: Entry, in_kanji: bool, look: str) -> tuple[str, str, str]:
    """The metre tells only how long a reading is, so all readings of one length share the last."""
    word = f"{spelling}/{entry.kana if in_kanji else CLASSES[entry.word_class]}"
    return word, f"{look}: {word}", f"{spelling}#{entry.morae}"


def _shared_features(
    word_class: int, traits: tuple[str, ...], in_kanji: bool, length: int, look: str
) -> list[str]:
    script = "kanji" if in_kanji else "kana"
    kind, size = f"{CLASSES[word_class]} {script}", f"{script} {min(length, 3)}"
    by_look = [name for each in (kind, *traits) for name in (each, f"{look}: {each}")]
    by_kind = [f"{trait} {each}" for trait in traits for each in (kind, size)]
    return [*by_look, f"{CLASSES[word_class]} {size}", *by_kind, "word"]


class Weights:
    """They are held in the unit of UniDic's connections, so that the search need not scale those."""

    def __init__(self, named: Mapping[str, float]) -> None:
        self.named = named
        self.unit = UNIDIC_UNIT / named[CONNECTION]
        self._scale = named[WORD_COST] / named[CONNECTION]
        self._shared: dict[Hashable, float] = {}
        self.cut, self.straddle = self.of(CUT), round(_STRADDLE * self.unit)
        self.pairs = [[self.of(f"{first} > {second}") for first in CLASSES] for second in CLASSES]
        """By the class of a word, then that of the word before."""
        self.in_one_line = [[self.of(f"{first} + {second}") for second in CLASSES] for first in CLASSES]
        """What two words cost besides, if no line ends between them. By the class of the first."""
        self.line_ends = [self.of(f"{name} >") for name in CLASSES]
        self.line_starts = [self.of(f"> {name}") for name in CLASSES]
        self.lengths = [
            [self._length(line, size - aim) for size in range(LONGEST_LINE + 1)]
            for line, aim in enumerate(HAIKU)
        ]

    def of(self, name: str) -> int:
        return round(self.named.get(name, 0.0) * self.unit)

    def word(self, spelling: str, entry: Entry, look: str) -> int:
        """The sum of its `word_features`, most of which it shares with other words."""
        get, in_kanji = self.named.get, HAS_KANJI.search(spelling) is not None
        kind = entry.word_class, entry.traits, in_kanji, min(len(spelling), 3), look
        if (shared := self._shared.get(kind)) is None:
            shared = self._shared[kind] = sum(get(name, 0.0) for name in _shared_features(*kind))
        word, in_look, length = _own_features(spelling, entry, in_kanji, look)
        learnt = shared + get(word, 0.0) + get(in_look, 0.0) + get(length, 0.0)
        return round(learnt * self.unit + self._scale * entry.cost)

    def _length(self, line: int, excess: int) -> int:
        first = _ONE_OVER[line] if excess > 0 else _ONE_UNDER
        return round((first + _EACH_FURTHER * (abs(excess) - 1)) * self.unit) if excess else 0


@cache
def shipped_weights() -> Weights:
    rows = (line.split("\t") for line in gzip.decompress(WEIGHTS.read_bytes()).decode().splitlines())
    return Weights({name: float(weight) for name, weight in rows})
