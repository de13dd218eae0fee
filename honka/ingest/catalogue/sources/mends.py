"""Supplying the words that the tagged Hachidaishū lacks, from `mends.tsv`.

`honka.ingest.catalogue.derive_mends` derives it from the Shōhō edition, so loading needs no second text.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from honka.ingest.catalogue.sources.described import rows_of
from honka.text.metre import TANKA
from honka.text.reading import Word
from honka.text.script.kana import UNKNOWN


class Mend(NamedTuple):
    """`words[start:end]` become one word. It is a new one if the two are equal."""

    start: int
    end: int
    surface: str
    kana: str


def mended(
    words: Sequence[Word], mends: Iterable[Mend], readings: Mapping[str, Sequence[Word]]
) -> tuple[Word, ...]:
    """A word that the dataset has nowhere else gets no tags, and so teaches the reader no spelling."""
    found = list(words)
    for start, end, surface, kana in sorted(mends, reverse=True):
        attested = (word for word in readings.get(surface, ()) if word.kana == kana)
        found[start:end] = [next(attested, Word(surface, kana, guessed=True))]
    return tuple(found)


def status_of(kana: str) -> str | None:
    """The imperial anthologies allow long lines but no short ones, so a short poem has lost something."""
    return "incomplete" if len(kana) < sum(TANKA) or UNKNOWN in kana else None


@cache
def shipped_mends() -> dict[str, list[Mend]]:
    """By the poem's id."""
    found = defaultdict(list)
    for id, start, end, surface, kana in rows_of("mends"):
        found[id].append(Mend(int(start), int(end), surface, kana))
    return dict(found)
