"""Pairs of texts that may be nearly the same, found without comparing every pair."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

Keyed = tuple[str, Sequence[int]]
"""A kana key, and where its lines end."""

LINE_HEAD = 3
"""Kana at the head of a line. Manuscripts differ more often at its end."""
EDGE = 8
_MOST_LINES = 6
_NEIGHBOURS = 40
"""Among very many texts with one signature, each meets only this many of the next in kana order."""


def near_pairs(texts: Sequence[Keyed], wanted: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pairs of indexes, lower first, of which at least one is wanted.

    The two begin alike, end alike, or have two lines that begin alike.
    """
    in_kana_order = sorted(range(len(texts)), key=lambda index: texts[index][0])
    signed = np.fromiter(
        ((signature, index) for index in in_kana_order for signature in _signatures(*texts[index])),
        dtype=np.dtype((np.int64, 2)),
    ).reshape(-1, 2)
    signatures, owners = signed[np.argsort(signed[:, 0], kind="stable")].T
    is_wanted = np.zeros(len(texts), dtype=bool)
    is_wanted[list(wanted)] = True

    codes = [np.empty(0, dtype=np.int64)]
    at = np.arange(len(signatures))
    for step in range(1, _NEIGHBOURS + 1):
        at = at[at + step < len(signatures)]
        at = at[signatures[at] == signatures[at + step]]
        a, b = owners[at], owners[at + step]
        codes.append((np.minimum(a, b) * len(texts) + np.maximum(a, b))[is_wanted[a] | is_wanted[b]])
    for code in np.unique(np.concatenate(codes)):
        yield divmod(int(code), len(texts))


def _signatures(key: str, line_ends: Sequence[int]) -> set[int]:
    heads = [
        (at, key[start : start + LINE_HEAD]) for at, start in enumerate((0, *line_ends[:-1])[:_MOST_LINES])
    ]
    return {hash(key[:EDGE]), ~hash(key[-EDGE:]), *map(hash, combinations(heads, 2))}
