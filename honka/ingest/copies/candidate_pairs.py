"""Pairs of texts that may be nearly the same, found without comparing every pair."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

Keyed = tuple[str, Sequence[int]]
"""A kana key, and where its lines end."""
_Integers = NDArray[np.int64]

LINE_HEAD = 3
"""Kana at the head of a line. Manuscripts differ more often at its end."""
EDGE = 8
_MOST_LINES = 6
_NEIGHBOURS = 40
"""Among very many texts with one signature, each meets only this many of the next in kana order."""
_NONE = -1
"""No hash has this value."""


def near_pairs(
    texts: Sequence[Keyed], wanted: Sequence[int], kana_per_edit: int | None = None
) -> Iterator[tuple[int, int]]:
    """Pairs of indexes, lower first, of which at least one is wanted.

    The two begin alike, end alike, or have two lines that begin alike. With `kana_per_edit`, they also differ
    by no more than one edit in so many kana.
    """
    keys = np.array([key for key, _ in texts], object)
    lengths = np.fromiter(map(len, keys), np.int64)
    in_kana_order = np.argsort(keys, kind="stable")
    is_wanted = np.zeros(len(texts), dtype=bool)
    is_wanted[list(wanted)] = True

    codes = [np.empty(0, np.int64)]
    for signatures in _signatures(texts):
        for a, b in _sharing(signatures, in_kana_order):
            kept = is_wanted[a] | is_wanted[b]
            a, b = a[kept], b[kept]
            if kana_per_edit and len(a):
                edits = cpdist(keys[a].tolist(), keys[b].tolist(), scorer=Levenshtein.distance)
                kept = edits <= lengths[a] // kana_per_edit
                a, b = a[kept], b[kept]
            codes.append(np.minimum(a, b) * len(texts) + np.maximum(a, b))
    for code in np.unique(np.concatenate(codes)):
        yield divmod(int(code), len(texts))


def _sharing(signatures: _Integers, in_kana_order: _Integers) -> Iterator[tuple[_Integers, _Integers]]:
    """The indexes of pairs of texts with one signature."""
    owners = in_kana_order[signatures[in_kana_order] != _NONE]
    owners = owners[np.argsort(signatures[owners], kind="stable")]
    in_order, at = signatures[owners], np.arange(len(owners))
    for step in range(1, _NEIGHBOURS + 1):
        at = at[at + step < len(owners)]
        at = at[in_order[at] == in_order[at + step]]
        if not len(at):
            break
        yield owners[at], owners[at + step]


def _signatures(texts: Sequence[Keyed]) -> Iterator[_Integers]:
    """For each way of being alike, a number for every text."""
    yield _hashes(key[:EDGE] for key, _ in texts)
    yield _hashes(key[-EDGE:] for key, _ in texts)
    heads = [_hashes(_head(key, ends, line) for key, ends in texts) for line in range(_MOST_LINES)]
    for first, second in combinations(heads, 2):
        yield np.where(second == _NONE, _NONE, first * 31 + second)


def _head(key: str, line_ends: Sequence[int], line: int) -> str | None:
    if line >= len(line_ends):
        return None
    start = line_ends[line - 1] if line else 0
    return key[start : start + LINE_HEAD]


def _hashes(parts: Iterable[str | None]) -> _Integers:
    return np.fromiter((_NONE if part is None else hash(part) for part in parts), np.int64)
