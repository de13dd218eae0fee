"""The phrases that two windows share: runs of kana, trimmed to the words that a reader would underline."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from honka.engine.explain.window_text import WindowText
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Windows
from honka.engine.rank.matching import Side, WindowPairs
from honka.text.reading import Span

_SHORTEST_PHRASE = 4
_SHORTEST_PARTICLE_RUN = 5
_NO_ACCIDENT = 6
"""Kana. So long a run is shared wording, however the two texts are cut into words."""
_STRAY = 3

Run = tuple[int, int, int]
"""Where it starts in each window, and its length."""


class Overlap(NamedTuple):
    """Spans are in kana, from the start of each window."""

    here: Span
    there: Span
    poems: int | None = None
    """For a word. A phrase is counted by its kana."""


def runs_by_pair(left: Windows, right: Windows) -> list[list[Run]]:
    rows = np.arange(len(left))
    runs = WindowPairs(Side(left, rows), Side(right, rows), shipped_vocabulary()).runs
    found: list[list[Run]] = [[] for _ in rows]
    for row, start, other_start, length in zip(*(column.tolist() for column in runs[:4]), strict=True):
        if length >= _SHORTEST_PHRASE:
            found[row].append((start, other_start, length))
    return found


def shared_phrases(here: WindowText, there: WindowText, runs: list[Run]) -> Iterator[Overlap]:
    """Longest first. One that overlaps a longer one keeps what is left of it."""
    taken_here: set[int] = set()
    taken_there: set[int] = set()
    for start, other_start, length in sorted(runs, key=lambda run: -run[2]):
        shift = other_start - start
        free = [
            at
            for at in range(start, start + length)
            if at not in taken_here and at + shift not in taken_there
        ]
        if (
            free
            and free[-1] - free[0] < len(free)
            and (phrase := _trimmed(here, there, free[0], free[-1] + 1, shift))
        ):
            taken_here.update(range(*phrase.here))
            taken_there.update(range(*phrase.there))
            yield phrase


def _trimmed(here: WindowText, there: WindowText, first: int, last: int, shift: int) -> Overlap | None:
    """A run without the stray kana at its ends, if enough is left. `shift` leads to the other window."""
    cuts = [at for at in range(first, last + 1) if at in here.cuts and at + shift in there.cuts]
    opens = [at for at in range(first, last) if at in here.opens or at + shift in there.opens]
    choices = (
        ([at for at in opens if at in cuts], _SHORTEST_PHRASE),
        (cuts, _SHORTEST_PARTICLE_RUN),
        (opens, _NO_ACCIDENT),
    )
    near = (choice for choice in choices if choice[0] and choice[0][0] - first <= _STRAY)
    starts, shortest = next(near, choices[0])
    if not starts:
        return None
    start, (end, other_end) = starts[0], _ends(here, there, cuts, last, shift)
    length = min(end, other_end - shift) - start
    phrase = Overlap((start, end), (start + shift, other_end))
    if length < shortest or (length < _NO_ACCIDENT and _are_other_words(here, there, phrase)):
        return None
    return phrase


def _ends(here: WindowText, there: WindowText, cuts: list[int], last: int, shift: int) -> tuple[int, int]:
    """Two forms of one word are marked whole: 衣かたしき and 衣かたしく."""
    mine, theirs = here.word_at(last - 1), there.word_at(last - 1 + shift)
    if mine and theirs and mine.form.name == theirs.form.name:
        return mine.end, theirs.end
    if not cuts or last - cuts[-1] > _STRAY:
        cuts = [
            at for at in range(last - _STRAY, last + 1) if at in here.cuts or at + shift in there.cuts
        ] or [last]
    return cuts[-1], cuts[-1] + shift


def _are_other_words(here: WindowText, there: WindowText, phrase: Overlap) -> bool:
    """Whether the same kana certainly spell different words, as 志賀の浦 and 鹿の恨み do."""
    mine, theirs = here.words_in(phrase.here), there.words_in(phrase.there)
    if not mine or not theirs or not all(word.form.certain for word in (*mine, *theirs)):
        return False
    kanji = set(here.marks[slice(*phrase.here)]) & set(there.marks[slice(*phrase.there)]) - set("=-~")
    return not kanji and {word.form.name for word in mine}.isdisjoint(word.form.name for word in theirs)
