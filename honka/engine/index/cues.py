"""Cues: the words, neighbouring pairs of words and five-kana runs by which a text may call up a poem."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.window import KANA, PARTS, WORDS, Column, Windows

PHRASE_KANA = 5
_KIND_SHIFT = PHRASE_KANA * codes.KANA_BITS
_WORD_BITS = _KIND_SHIFT // 2
_NEIGHBOURING = 2
_FIRST, _SECOND = np.triu_indices(PARTS, 1)


class CueKind(IntEnum):
    WORD = 0
    PAIR = 1
    """Two words in either order, so that 心の闇 and 闇の心 are one cue, and 心は闇に has it too."""
    PHRASE = 2


class Cues(NamedTuple):
    """Each distinct cue of each window, by window."""

    window: Column
    code: Column
    start: Column
    end: Column
    """In kana, from the start of the window."""


def cues_of(windows: Windows, apart: int = _NEIGHBOURING) -> Cues:
    """A pair's words stand at most `apart` content words from each other."""
    words, slots = windows["part"].astype(np.int64), windows["part_word"].astype(np.intp)
    starts, ends = (np.take_along_axis(windows[field], slots, 1) for field in ("word_start", "word_end"))
    low, high = (
        np.minimum(words[:, _FIRST], words[:, _SECOND]),
        np.maximum(words[:, _FIRST], words[:, _SECOND]),
    )
    near = (np.abs(slots[:, _FIRST] - slots[:, _SECOND]) <= apart) & (low > 0)
    phrases = codes.ngrams(windows["kana"], PHRASE_KANA)
    places = np.broadcast_to(np.arange(KANA), phrases.shape)
    table = np.hstack(
        [
            words,
            (CueKind.PAIR << _KIND_SHIFT | low << _WORD_BITS | high) * near,
            (CueKind.PHRASE << _KIND_SHIFT | phrases) * (phrases > 0),
        ]
    )
    start = np.hstack([starts, np.minimum(starts[:, _FIRST], starts[:, _SECOND]), places])
    end = np.hstack([ends, np.maximum(ends[:, _FIRST], ends[:, _SECOND]), places + PHRASE_KANA])
    rows, columns = np.nonzero(table)
    _, first = np.unique(rows << 32 | table[rows, columns], return_index=True)
    found = rows[first], columns[first]
    return Cues(found[0], table[found], start[found], end[found])


def kind_of(cues: Column) -> Column:
    kinds: Column = cues >> _KIND_SHIFT
    return kinds


def words_of_pairs(cues: Column) -> tuple[Column, Column]:
    return cues >> _WORD_BITS & (1 << _WORD_BITS) - 1, cues & (1 << _WORD_BITS) - 1


def shared_cues(borrowers: Windows, sources: Windows) -> tuple[Column, Column]:
    """The row and the code of each cue of a borrower that its source has, with a pair's words anywhere."""
    here, there = cues_of(borrowers), cues_of(sources, apart=WORDS)
    both = np.intersect1d(here.window << 32 | here.code, there.window << 32 | there.code, assume_unique=True)
    return both >> 32, both & (1 << 32) - 1


def matches(wanted: Column, ascending: Column) -> tuple[Column, Column]:
    """Every pair of a row of `wanted` and a row of `ascending` that hold the same value."""
    starts = ascending.searchsorted(wanted)
    counts = ascending.searchsorted(wanted, "right") - starts
    rows = np.repeat(np.arange(len(wanted)), counts)
    return rows, np.arange(len(rows)) + (starts + counts - counts.cumsum())[rows]


def equal_pairs(wanted: tuple[Column, Column], held: tuple[Column, Column]) -> tuple[Column, Column]:
    """`matches` for pairs of numbers, in any order."""
    left, right = (first.astype(np.int64) << 32 | second for first, second in (wanted, held))
    order = np.argsort(right)
    rows, found = matches(left, right[order])
    return rows, order[found]
