"""A vector for each window, trained on borrowings so that a borrower lies near its honka.

Every number is a small integer. Inner products are then exact, and the same in NumPy and in pgvector.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from honka.engine.index import codes
from honka.engine.index.fame import shipped_fame
from honka.engine.index.vocabulary import Vocabulary
from honka.engine.index.window import Column, Windows, first_of_each
from honka.engine.model import SHIPPED
from honka.model_files import Arrays, digest, load_weights

ENCODER_FILE = SHIPPED / "window-encoder.safetensors"
DIMENSIONS = 256
"""The last holds the poem's standing as a source, and the others its wording."""
_LENGTH = 256
PRODUCT_PER_COSINE = _LENGTH**2
_LARGEST = 127
_GRAM_SIZES = (2, 3)
FIRST_WORD, FIRST_PART = 1 << 20, 1 << 21
# Windows summed at once: few enough to stay in the CPU's cache.
_BLOCK = 8

Vectors = NDArray[np.int8]


def tokens_of(windows: Windows) -> Column:
    """For each window, the codes of its kana n-grams, words and parts of words, each once, padded with 0."""
    words, parts = (windows[field].astype(np.int64) for field in ("word", "part"))
    table = np.hstack(
        [
            *(codes.ngrams(windows["kana"], size) for size in _GRAM_SIZES),
            (words + FIRST_WORD) * (words > 0),
            (parts + FIRST_PART) * (parts > 0),
        ]
    )
    tokens: Column = table * first_of_each(table)
    return tokens


def lines_of_tokens(windows: Windows) -> Column:
    """The line in which each of `tokens_of` starts."""
    of_words = np.take_along_axis(windows["line"], windows["word_start"], 1)
    of_parts = np.take_along_axis(of_words, windows["part_word"], 1)
    return np.hstack([*[windows["line"]] * len(_GRAM_SIZES), of_words, of_parts])


def rows_of(tokens: Column, known: Column) -> Column:
    """The place of each token among the known ones, which are sorted and begin with 0. Any other gets 0."""
    rows = known.searchsorted(tokens).clip(max=len(known) - 1)
    found: Column = rows * (known[rows] == tokens)
    return found


def word_numbering(vocabulary: Vocabulary) -> str:
    """Changes when the words are numbered differently, which outdates an encoder."""
    arrays = {name: vocabulary.arrays[name] for name in ("form_word", "word_parts")}
    return digest(arrays, {"forms": vocabulary.facts["forms"]})


@dataclass(frozen=True)
class WindowEncoder:
    arrays: Arrays
    """A row of `vectors` and of `scales` for each of `tokens`, and `standing` for each feature of fame."""
    facts: dict[str, str]

    @property
    def version(self) -> str:
        return self.facts["digest"]

    def as_sources(self, windows: Windows) -> Vectors:
        weights = dict(zip(self.facts["fame"].split(), self.arrays["standing"].tolist(), strict=True))
        standing = np.zeros(len(windows))
        for name, column in zip(shipped_fame().names, windows["fame"].T, strict=False):
            standing += weights.get(name, 0) * column.astype(float)
        return _rounded(np.column_stack([self._wording(windows), standing * PRODUCT_PER_COSINE / _LARGEST]))

    def as_queries(self, windows: Windows, standing: bool) -> Vectors:
        return to_queries(self.as_sources(windows), standing)

    def _wording(self, windows: Windows) -> Column:
        rows = rows_of(tokens_of(windows), self.arrays["tokens"])
        vectors, scales = self.arrays["vectors"], self.arrays["scales"][rows].astype(np.float32)
        sums = np.zeros((len(windows), DIMENSIONS - 1))
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            sums[block] = (scales[block, None] @ vectors.take(rows[block], 0).astype(np.float32))[:, 0]
        units: Column = sums * _LENGTH / np.sqrt((sums * sums).sum(1, keepdims=True)).clip(1)
        return units


def to_queries(sources: Vectors, standing: bool) -> Vectors:
    """The same windows as queries, whose inner product with a source counts its standing or does not."""
    queries = sources.copy()
    queries[:, -1] = _LARGEST * standing
    return queries


def _rounded(values: Column) -> Vectors:
    rounded: Vectors = np.rint(values).clip(-_LARGEST, _LARGEST).astype(np.int8)
    return rounded


@cache
def window_encoder() -> WindowEncoder:
    return WindowEncoder(*load_weights(ENCODER_FILE))
