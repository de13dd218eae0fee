"""The words of the Hachidaishū that the segmenter misses, such as 闇 in こころはやみに.

A quotation may rest on one word, so prose is compared with the poems as their editors tagged them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import matches
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KANA, WORDS, Column, Windows, set_parts
from honka.engine.model import SHIPPED
from honka.model_files import Arrays, load_weights

MISSED_WORDS_FILE = SHIPPED / "missed-words.safetensors"
_POWERS = np.cumprod(np.full(KANA, 0x01000193, np.uint32), dtype=np.uint32)
_FIELDS = ("word", "word_start", "word_end")


class MissedWords(NamedTuple):
    arrays: Arrays
    """A row for each word, by ascending checksum."""
    version: str


def checksums(windows: Windows) -> Column:
    """Of each window's kana, so that a copy that reads alike is corrected too."""
    sums: Column = (windows["kana"] * _POWERS).sum(1, dtype=np.uint32)
    return sums


def with_missed_words(windows: Windows) -> Windows:
    """A copy in which each missed word replaces those that it overlaps."""
    table, windows = missed_words().arrays, windows.copy()
    window, missed = matches(checksums(windows), table["checksum"])
    rows, row = np.unique(window, return_inverse=True)
    if not len(rows):
        return windows
    words = np.zeros((len(_FIELDS), len(rows), 2 * WORDS), np.intp)
    words[:, :, :WORDS] = [windows[field][rows] for field in _FIELDS]
    word, start, end = (table[field][missed] for field in _FIELDS)
    hit, slot = np.nonzero((words[1, row] < end[:, None]) & (words[2, row] > start[:, None]))
    words[:, row[hit], slot] = 0
    words[:, row, WORDS + np.arange(len(row)) - row.searchsorted(row)] = word, start, end
    in_order = np.argsort(np.where(words[0] > 0, words[1], KANA), axis=1)[None, :, :WORDS]

    mended = windows[rows]
    for field, values in zip(_FIELDS, np.take_along_axis(words, in_order, 2), strict=True):
        mended[field] = values
    set_parts(mended, shipped_vocabulary())
    windows[rows] = mended
    return windows


@cache
def missed_words() -> MissedWords:
    arrays, facts = load_weights(MISSED_WORDS_FILE)
    return MissedWords(arrays, facts["digest"])
