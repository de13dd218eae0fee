"""What pairs of windows have in common: runs of kana, words and parts of words."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES, Dates, Density, density, probability_of_lead
from honka.engine.index.vocabulary import Vocabulary
from honka.engine.index.window import (
    KANA,
    RARITY_SCALE,
    RUN_LENGTHS,
    SHORTEST_RUN,
    VECTOR_SCALE,
    Column,
    Windows,
)

Features = dict[str, Column]
_BITS = 1 << np.arange(KANA)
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
        self._fields: dict[str, Column] = {}

    def field(self, name: str) -> Column:
        """For each window. It is copied out of the records, where NumPy reads it slowly."""
        if name not in self._fields:
            self._fields[name] = np.ascontiguousarray(self.windows[name])
        return self._fields[name]

    def __getitem__(self, field: str) -> Column:
        """For each pair."""
        return self.field(field).take(self.rows, 0)

    def at(self, field: str, pair: Column, *place: Column | int) -> Column:
        values, flat = self.field(field), self.rows.take(pair)
        for size, index in zip(values.shape[1:], place, strict=False):
            flat = flat * size + index
        return values.reshape(-1, *values.shape[1 + len(place) :]).take(flat, 0)

    @cached_property
    def dates(self) -> Dates:
        return self.windows[DATE_NAMES].astype(DATE_FIELDS).take(self.rows)

    @cached_property
    def density(self) -> Density:
        return density(self.windows).take(self.rows)

    @cached_property
    def line_vectors(self) -> Column:
        """For each window."""
        return self.windows["vector"].astype(np.float32)

    @cached_property
    def line_masks(self) -> Column:
        """For each window and line, a bit for each of its kana."""
        before_end = (1 << self.field("line_end").astype(np.int64)) - 1
        before_end[:, 1:] -= before_end[:, :-1]
        return before_end

    @cached_property
    def openings(self) -> Column:
        """For each pair, a bit for each kana at which a line or a content word starts."""
        starts = np.concatenate([self.field("line_end").T, self.field("word_start").T], dtype=np.int64)
        masks: Column = (np.bitwise_or.reduce(1 << starts) | 1)[self.rows]
        return masks


class WindowPairs:
    def __init__(self, borrower: Side, source: Side, vocabulary: Vocabulary) -> None:
        self.borrower = borrower
        self.source = source
        self.vocabulary = vocabulary
        self._groups: dict[object, Features] = {}

    def features(self, groups: Iterable[Callable[["WindowPairs"], Features]]) -> Features:
        """Each group is worked out once, however many models ask for it."""
        features: Features = {}
        for group in groups:
            if group not in self._groups:
                self._groups[group] = group(self)
            features |= self._groups[group]
        return features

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
    def source_older(self) -> Column:
        """The probability by dates, or NaN if either is undated."""
        return probability_of_lead(self.source.density, self.borrower.density)

    @cached_property
    def line_cosines(self) -> Column:
        """For each pair, the cosine of each line of the borrower with each line of the source."""
        left, right = (side.line_vectors.take(side.rows, 0) for side in (self.borrower, self.source))
        cosines: Column = left @ right.transpose(0, 2, 1) / VECTOR_SCALE**2
        return cosines

    @cached_property
    def runs(self) -> Runs:
        pair, here, there = _equal_grams(self.borrower, self.source)

        # Matches that follow each other along one diagonal are one run.
        along = (pair * 2 * KANA + there - here + KANA) * KANA + here
        order = np.argsort(along)
        pair, here, there = pair[order], here[order], there[order]
        along = along[order]
        opens = np.ones(len(pair), bool)
        opens[1:] = along[1:] - along[:-1] != 1
        first, run = opens.nonzero()[0], opens.cumsum() - 1
        length = np.bincount(run) + (SHORTEST_RUN - 1)
        remaining = length[run] - (here - here[first][run])
        column = np.minimum(remaining, RUN_LENGTHS[-1]) - SHORTEST_RUN
        rarities = [
            np.maximum.reduceat(side.at("rarity", pair, place, column), first) / RARITY_SCALE
            for side, place in ((self.source, there), (self.borrower, here))
        ]

        # Where a phrase repeats, only the longest run through each place counts.
        strength = (length[run] * len(first) - run).astype(np.int32)
        strongest = np.ones(len(pair), bool)
        for place in (here, there):
            best, kana = np.zeros(len(self) * KANA, strength.dtype), pair * KANA + place
            np.maximum.at(best, kana, strength)
            strongest &= best[kana] == strength
        kept = np.logical_or.reduceat(strongest, first)
        return Runs(*(values[kept] for values in (pair[first], here[first], there[first], length, *rarities)))

    @cached_property
    def words(self) -> Matches:
        """A word that is repeated counts where it first stands."""
        left = self.borrower["word"]
        pair, here, there = _equal_places(left, self.source["word"])
        word = left[pair, here]
        first = np.sort(np.unique(pair << 16 | word, return_index=True)[1])
        return Matches(pair[first], word[first], here[first], there[first])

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
    """Row, left column and right column of all equal values, in order. 0 is padding and equals nothing."""
    # With the rows last, NumPy compares many at once.
    left, right = left.T.copy(), right.T.copy()
    right[right == 0] = np.iinfo(right.dtype).max
    columns, pair = np.divmod((left[:, None] == right).ravel().nonzero()[0], max(left.shape[1], 1))
    pair, columns = np.divmod(np.sort(pair * (len(left) * len(right)) + columns), len(left) * len(right))
    return pair, *np.divmod(columns, len(right))


def _equal_grams(borrower: Side, source: Side) -> tuple[Column, Column, Column]:
    """The pair, and the start in each window, of every SHORTEST_RUN kana that both have."""
    kana, letters = borrower.field("kana"), 1 << codes.KANA_BITS
    # For each of the borrower's windows and each letter, a bit for each place that has it.
    places = np.zeros(len(kana) * letters, np.int64)
    np.add.at(places, (np.arange(0, len(places), letters)[:, None] + kana).ravel(), np.tile(_BITS, len(kana)))
    places[::letters] = 0
    same = places.take(source["kana"].T.copy() + borrower.rows * letters)
    for _ in range(1, SHORTEST_RUN):
        same = same[:-1] & same[1:] >> 1
    found = (same != 0).ravel().nonzero()[0]
    masks = same.take(found).astype("<i8", copy=False)
    row, here = np.divmod(np.unpackbits(masks.view(np.uint8), bitorder="little").view(bool).nonzero()[0], 64)
    there, pair = np.divmod(found[row], max(same.shape[1], 1))
    return pair, here, there
