"""What pairs of windows have in common: runs of kana, words and parts of words."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES, Dates
from honka.engine.index.vocabulary import Vocabulary
from honka.engine.index.window import (
    KANA,
    RARITY_SCALE,
    RUN_LENGTHS,
    SHORTEST_RUN,
    VECTOR_SCALE,
    Column,
    Windows,
    first_of_each,
)

Features = dict[str, Column]
_COMMON_WORD = 3.0
"""The rarity of a word that one poem in twenty has."""


class Runs(NamedTuple):
    """Longest shared runs of kana, in the order of their pairs. None lies inside another."""

    pair: Column
    borrower_start: Column
    source_start: Column
    length: Column
    rarity: Column
    borrower_rarity: Column
    """The same as `rarity`, unless the borrower is prose and so was measured against prose."""


class Matches(NamedTuple):
    """Shared words, in the order of their pairs. A slot is a word's place in its window."""

    pair: Column
    word: Column
    borrower_slot: Column
    source_slot: Column


class Side:
    """One side of each pair: `rows` says which of the windows it is."""

    def __init__(self, windows: Windows, rows: Column) -> None:
        self.windows = windows
        self.rows = rows

    @cached_property
    def dates(self) -> Dates:
        return self.windows[DATE_NAMES].astype(DATE_FIELDS)[self.rows]

    def __getitem__(self, field: str) -> Column:
        return self.windows[field][self.rows]

    def at(self, field: str, pair: Column, *place: Column | int) -> Column:
        values: Column = self.windows[field][(self.rows[pair], *place)]
        return values

    @cached_property
    def line_masks(self) -> Column:
        """For each window and line, a bit for each of its kana."""
        ends = self.windows["line_end"]
        return bits(np.hstack([np.zeros_like(ends[:, :1]), ends[:, :-1]]), ends)

    @cached_property
    def openings(self) -> Column:
        """For each pair, a bit for each kana at which a line or a content word starts."""
        starts = np.hstack([self.windows["line_end"], self.windows["word_start"]]).astype(np.int64)
        masks: Column = (np.bitwise_or.reduce(1 << starts, 1) | 1)[self.rows]
        return masks


class WindowPairs:
    def __init__(self, borrower: Side, source: Side, vocabulary: Vocabulary) -> None:
        self.borrower = borrower
        self.source = source
        self.vocabulary = vocabulary

    def __len__(self) -> int:
        return len(self.borrower.rows)

    def total(self, pair: Column, values: Column | None = None) -> Column:
        """Sum values by pair, or count them."""
        return np.bincount(pair, values, len(self))

    def largest(self, pair: Column, values: Column, count: int = 1) -> Column:
        """The largest values of each pair, one row for each place, with 0 where there are too few."""
        order = np.argsort(pair * 1024.0 - values)
        place = np.arange(len(pair)) - pair.searchsorted(pair)
        best = np.zeros((count + 1, len(self)), np.float32)
        best[np.minimum(place, count), pair] = values[order]
        return best[:count]

    @cached_property
    def line_cosines(self) -> Column:
        """For each pair, the cosine of each line of the borrower with each line of the source."""
        left, right = (
            side.windows["vector"].astype(np.float32)[side.rows] for side in (self.borrower, self.source)
        )
        cosines: Column = left @ right.transpose(0, 2, 1) / VECTOR_SCALE**2
        return cosines

    @cached_property
    def runs(self) -> Runs:
        starts = (codes.ngrams(side.windows["kana"], SHORTEST_RUN) for side in (self.borrower, self.source))
        left, right = (grams.astype(np.int32) for grams in starts)
        pair, here, there = _equal_places(left[self.borrower.rows], right[self.source.rows])

        # Matches that follow each other along one diagonal are one run.
        along = (pair * 2 * KANA + there - here + KANA) * KANA + here
        order = np.argsort(along)
        pair, here, there = pair[order], here[order], there[order]
        opens = np.diff(along[order], prepend=-2) != 1
        first, run = np.flatnonzero(opens), opens.cumsum() - 1
        length = np.diff(first, append=len(pair)) + SHORTEST_RUN - 1
        remaining = length[run] - (here - here[first][run])
        column = np.minimum(remaining, RUN_LENGTHS[-1]) - SHORTEST_RUN
        rarities = [
            np.maximum.reduceat(side.at("rarity", pair, place, column), first) / RARITY_SCALE
            for side, place in ((self.source, there), (self.borrower, here))
        ]

        # Where a phrase repeats, only the longest run through each place counts.
        strength = length[run] * len(first) - run
        strongest = np.ones(len(pair), bool)
        for place in (here, there):
            best = np.zeros(len(self) * KANA, strength.dtype)
            np.maximum.at(best, pair * KANA + place, strength)
            strongest &= best[pair * KANA + place] == strength
        kept = np.logical_or.reduceat(strongest, first)
        return Runs(*(values[kept] for values in (pair[first], here[first], there[first], length, *rarities)))

    @cached_property
    def words(self) -> Matches:
        left, right = (
            (side.windows["word"] * first_of_each(side.windows["word"]))[side.rows]
            for side in (self.borrower, self.source)
        )
        pair, here, there = _equal_places(left, right)
        return Matches(pair, left[pair, here], here, there)

    @cached_property
    def parts(self) -> Matches:
        """Within a pair, the rarest comes first."""
        left = self.borrower["part"]
        pair, here, there = _equal_places(left, self.source["part"])
        slots = self.borrower.at("part_word", pair, here), self.source.at("part_word", pair, there)
        return Matches(pair, left[pair, here], *slots)

    @cached_property
    def run_masks(self) -> tuple[Column, Column]:
        """For the borrower and the source, a bit for each kana that is in a run of four or more."""
        runs = self.runs
        long = runs.length > SHORTEST_RUN
        masks = np.zeros((2, len(self)), np.int64)
        for mask, start in zip(masks, (runs.borrower_start, runs.source_start), strict=True):
            np.bitwise_or.at(mask, runs.pair[long], bits(start, start + runs.length)[long])
        return masks[0], masks[1]

    @cached_property
    def shared_masks(self) -> tuple[Column, Column]:
        """The same for the kana that are in such a run, or in a shared word that is not a common one."""
        parts, masks = self.parts, [mask.copy() for mask in self.run_masks]
        telling = self.vocabulary.part_rarity[parts.word] > _COMMON_WORD
        pair = parts.pair[telling]
        for mask, side, slots in zip(masks, (self.borrower, self.source), parts[2:], strict=True):
            start, end = (side.at(field, pair, slots[telling]) for field in ("word_start", "word_end"))
            np.bitwise_or.at(mask, pair, bits(start, end))
        return masks[0], masks[1]


def numbered(name: str, rows: Column) -> Features:
    return {f"{name}_{place}": row for place, row in enumerate(rows, 1)}


def bits(start: Column, end: Column) -> Column:
    """A mask with a bit for each kana from start up to end."""
    mask: Column = (1 << end.astype(np.int64)) - (1 << start.astype(np.int64))
    return mask


def _equal_places(left: Column, right: Column) -> tuple[Column, Column, Column]:
    """Row, left column and right column of all equal values. 0 is padding and equals nothing."""
    right = np.where(right == 0, np.iinfo(right.dtype).max, right)
    found = np.flatnonzero(left[:, :, None] == right[:, None, :])
    row_and_left, there = np.divmod(found, right.shape[1])
    pair, here = np.divmod(row_and_left, left.shape[1])
    return pair, here, there
