"""Every pair of short strings within an edit distance, found exactly without comparing them all.

Cut a stored string into limit + 1 pieces. Each edit spoils one piece at most, so a string within the
limit holds some piece whole and near its place (the pigeonhole rule of Pass-Join). Pairs that share
such a piece are thinned by the characters that they hold, and rapidfuzz measures the rest.
"""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

Integers = NDArray[np.int64]
Hashes = NDArray[np.uint64]

_MIX = np.uint64(0x9E3779B97F4A7C15)
_QUERIES_AT_ONCE = 512
_PAIRS_AT_ONCE = 1 << 17


class EditIndex:
    def __init__(self, strings: Sequence[str], limit: int) -> None:
        self.limit = limit
        self._strings = np.array(strings, dtype=object)
        self._lengths: list[int] = []
        hashes, rows, bags = [np.empty(0, np.uint64)], [np.empty(0, np.int64)], [np.empty((2, 0), np.uint64)]
        for group, codes in _by_length(self._strings):
            length, bag = codes.shape[1], _bags(codes)
            self._lengths.append(length)
            for piece, (start, end) in enumerate(self._pieces(length)):
                hashes.append(_hash(codes[:, start:end], length, piece))
                rows.append(group)
                bags.append(bag)
        order = np.argsort(np.concatenate(hashes))
        self._hashes, starts = np.unique(np.concatenate(hashes)[order], return_index=True)
        self._starts = np.append(starts, len(order))
        self._rows = np.concatenate(rows)[order]
        # Kept in the order of the pieces, so that thinning reads memory straight through.
        self._bags = np.concatenate(bags, axis=1).take(order, axis=1)

    def pairs(self, queries: Sequence[str]) -> Integers:
        """A row of (query, stored string, distance) for each pair within the limit."""
        strings = np.array(queries, dtype=object)
        batches = [
            (strings, group[start : start + _QUERIES_AT_ONCE], codes[start : start + _QUERIES_AT_ONCE])
            for group, codes in _by_length(strings)
            for start in range(0, len(group), _QUERIES_AT_ONCE)
        ]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            found = list(pool.map(lambda batch: self._measure(*batch), batches))
        return np.concatenate([np.empty((0, 3), np.int64), *found])

    def _pieces(self, length: int) -> list[tuple[int, int]]:
        # The later pieces are the longer ones, since so many haiku end alike.
        short, longer = divmod(length, self.limit + 1)
        cuts = [n * short + max(0, n - (self.limit + 1 - longer)) for n in range(self.limit + 2)]
        return list(pairwise(cuts))

    def _measure(self, strings: NDArray[np.object_], group: Integers, codes: Hashes) -> Integers:
        candidates = np.sort(np.concatenate([np.empty(0, np.int64), *self._candidates(codes)]))
        places, rows = np.divmod(candidates[np.diff(candidates, prepend=-1) > 0], len(self._strings) or 1)
        distances = cpdist(
            strings[group[places]], self._strings[rows], scorer=Levenshtein.distance, score_cutoff=self.limit
        )
        return np.column_stack([group[places], rows, distances.astype(np.int64)])[distances <= self.limit]

    def _candidates(self, codes: Hashes) -> Iterator[Integers]:
        """Pairs that may be within the limit, each as query * number of stored strings + row."""
        probes = list(self._probes(codes))
        if not probes:
            return
        wanted = np.concatenate(probes)
        found = np.searchsorted(self._hashes, wanted).clip(max=len(self._hashes) - 1)
        hits = np.flatnonzero(self._hashes[found] == wanted)
        queries, starts = hits % len(codes), self._starts[found[hits]]
        sizes = self._starts[found[hits] + 1] - starts
        bags = _bags(codes)
        cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // _PAIRS_AT_ONCE)) + 1
        for query, start, size in zip(*(np.split(a, cuts) for a in (queries, starts, sizes)), strict=True):
            ends = np.cumsum(size)
            places = np.repeat(start - ends + size, size) + np.arange(size.sum())
            differing = np.bitwise_count(np.repeat(bags[0, query], size) ^ self._bags[0].take(places))
            differing += np.bitwise_count(np.repeat(bags[1, query], size) ^ self._bags[1].take(places))
            # An edit takes one character out of the bag and puts one in, at most.
            kept = np.flatnonzero(differing <= 2 * self.limit)
            yield query[np.searchsorted(ends, kept, "right")] * len(self._strings) + self._rows[places[kept]]

    def _probes(self, codes: Hashes) -> Iterator[Hashes]:
        """The hash of each stretch of the queries that could be a piece of a near string."""
        size = codes.shape[1]
        for length in self._lengths:
            for piece, (start, end) in enumerate(self._pieces(length)):
                # Some whole piece has at most `piece` edits before it and `later` after it.
                later, gap = self.limit - piece, size - length
                for shift in range(max(-piece, gap - later, -start), min(piece, gap + later, size - end) + 1):
                    yield _hash(codes[:, start + shift : end + shift], length, piece)


def _by_length(strings: NDArray[np.object_]) -> Iterator[tuple[Integers, Hashes]]:
    """The rows of each length, with their code points."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    for length in np.unique(lengths):
        group = np.flatnonzero(lengths == length)
        codes = np.frombuffer("".join(strings[group]).encode("utf-32-le", "surrogatepass"), np.uint32)
        yield group, codes.reshape(len(group), length).astype(np.uint64)


def _hash(codes: Hashes, length: int, piece: int) -> Hashes:
    hashes = np.full(len(codes), length * 1024 + piece, np.uint64)
    for column in codes.T:
        hashes = hashes * _MIX + column
    return hashes


def _bags(codes: Hashes) -> Hashes:
    """128 bits for each string: one for each character, and another each time that it recurs."""
    codes = np.sort(codes, axis=1)
    bags = np.zeros((2, len(codes)), np.uint64)
    repeats = np.zeros(len(codes), np.uint64)
    for column in range(codes.shape[1]):
        if column:
            repeats = (repeats + 1) * (codes[:, column] == codes[:, column - 1])
        bit = (codes[:, column] * 8 + repeats) * _MIX >> 57
        for half in range(2):
            bags[half] |= (bit >> 6 == half).astype(np.uint64) << (bit & 63)
    return bags
