"""Verse forms, as the lines that may follow one another and what it costs to miss their lengths."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

TANKA = (5, 7, 5, 7, 7)
HAIKU = (5, 7, 5)
SHORT_VERSE = (7, 7)
LONGEST_LINE = 15
"""Longer lines are all counted as this long."""
NEVER = 1e6
"""The cost of what is ruled out."""


@dataclass(frozen=True)
class LineRule:
    morae: int
    """0 if it may have any length."""
    then: Mapping[str, float] = field(default_factory=dict)
    """The lines that may follow, each with its cost."""
    first: float = NEVER
    """The cost of opening the text with this line."""
    last: float = NEVER
    """The cost of ending the text with it."""
    cut_short: float = NEVER
    """The cost of ending the text in the middle of it, as a fragment does."""


@dataclass(frozen=True, eq=False)
class Metre:
    """Costs are negative log probabilities, on the same scale as the words'."""

    lines: Mapping[str, LineRule]
    long: float = 7.0
    """A line one mora over (字余り)."""
    long_with_vowel: float = 1.0
    """The same where the line holds a bare vowel, which was elided in recitation."""
    short: float = 9.0
    further: float = 4.0
    """Each further mora over or under."""
    beam: float = 11.0
    """Paths that fall this far behind the best are dropped."""
    beam_size: int = 10
    """The most paths that are kept at one position."""

    @cached_property
    def length_costs(self) -> list[list[float]]:
        """For each line, the cost of each length. The index is twice the morae, plus 1 for a bare vowel."""
        return [
            [
                self._length_cost(size - line.morae, bool(vowel)) if line.morae else 0.0
                for size in range(LONGEST_LINE + 1)
                for vowel in (0, 1)
            ]
            for line in self.lines.values()
        ]

    @cached_property
    def overrun_costs(self) -> list[list[float]]:
        """Indexed likewise, the least that a line will cost if it is already too long, and otherwise 0."""
        return [
            [row[fill | 1] if fill > 2 * line.morae + 1 else 0.0 for fill in range(len(row))]
            for row, line in zip(self.length_costs, self.lines.values(), strict=True)
        ]

    @cached_property
    def next_lines(self) -> list[list[tuple[int, float]]]:
        names = list(self.lines)
        return [
            [(names.index(name), cost) for name, cost in line.then.items()] for line in self.lines.values()
        ]

    def _length_cost(self, excess: int, vowel: bool) -> float:
        if not excess:
            return 0.0
        first = self.short if excess < 0 else self.long_with_vowel if vowel else self.long
        return first + self.further * (abs(excess) - 1)


TANKA_METRE = Metre(
    {
        "1": LineRule(5, {"2": 0}, first=0),
        "2": LineRule(7, {"3": 0}),
        "3": LineRule(5, {"4": 0}),
        "4": LineRule(7, {"5": 0}),
        "5": LineRule(7, last=0),
    }
)
WAKA_METRE = Metre(
    {
        "1": LineRule(5, {"2": 0}, first=0, last=4, cut_short=5),
        "2": LineRule(7, {"3": 0, "sedōka 3": 7}, first=3, last=5, cut_short=8),
        "3": LineRule(5, {"4": 0}, first=4, last=3, cut_short=9),
        "4": LineRule(7, {"5": 0, "chōka 5": 6}, first=2, last=7, cut_short=11),
        "5": LineRule(7, {"sixth": 9, "chōka 5": 14}, last=0, cut_short=11),
        "sixth": LineRule(7, {"chōka 5": 8}, last=0),
        "sedōka 3": LineRule(7, {"sedōka 4": 0}, last=3),
        "sedōka 4": LineRule(5, {"sedōka 5": 0}),
        "sedōka 5": LineRule(7, {"sixth": 0}),
        "chōka 5": LineRule(5, {"chōka 7": 0, "chōka 5": 7}, last=12),
        "chōka 7": LineRule(7, {"chōka 5": 0, "sixth": 0, "chōka 7": 7}, last=6),
    },
    beam=18.0,
    beam_size=24,
)
"""Tanka, parts of one, sedōka, the six-line 仏足石歌, and chōka."""
PHRASE_METRE = Metre(
    {
        "short": LineRule(5, first=0, last=0),
        "long": LineRule(7, first=1, last=0),
        "part": LineRule(0, first=2.5, last=0),
    }
)
"""A few characters, which may be a line or only part of one."""
HAIKU_METRE = Metre(
    {
        "1": LineRule(5, {"2": 0}, first=0, last=3, cut_short=8),
        "2": LineRule(7, {"3": 0}, last=7, cut_short=12),
        "3": LineRule(5, last=0),
    },
    long=3.5,
    long_with_vowel=3.5,
    short=6.0,
    further=3.0,
)
SHORT_VERSE_METRE = Metre({"1": LineRule(7, {"2": 0}, first=0), "2": LineRule(7, last=0)})
"""The 短句 of renga."""
NO_METRE = Metre({"phrase": LineRule(0, {"phrase": 0}, first=0, last=0)}, beam=6.0, beam_size=2)
