"""Kana 2- to 4-grams of many texts, weighted by TF-IDF or BM25. These are the baselines."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from honka.engine.index import codes
from honka.engine.index.window import Column

_LENGTHS = (2, 3, 4)
_K1 = 1.5
_B = 0.75


class NgramCounts:
    def __init__(self, keys: Sequence[str]) -> None:
        cells, counts = np.unique(_ngrams(keys), return_counts=True)
        self._grams, self._holders = np.unique(cells >> 32, return_counts=True)
        columns = counts.astype(float), cells % (1 << 32), np.append(0, self._holders.cumsum())
        self._counts = sparse.csc_array(columns, shape=(len(keys), len(self._grams))).tocsr()
        self._idf = np.log((1 + len(keys)) / (1 + self._holders)) + 1

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        """Rows of length 1, with scikit-learn's smoothed IDF."""
        table = self._counts.copy()
        table.data *= self._idf[table.indices]
        table.data /= np.sqrt(table.power(2).sum(1)).repeat(np.diff(table.indptr))
        return table

    @cached_property
    def _bm25(self) -> sparse.csr_array:
        """Okapi BM25, with Lucene's IDF."""
        counts = self._counts.tocoo(copy=True)
        lengths = self._counts.sum(1)
        idf = np.log1p((len(lengths) - self._holders + 0.5) / (self._holders + 0.5))
        damping = _K1 * (1 - _B + _B * lengths[counts.row] / lengths.mean())
        counts.data = idf[counts.col] * counts.data * (_K1 + 1) / (counts.data + damping)
        return counts.tocsr()

    def cosines(self, key: str) -> Column:
        query = self._query(key) * self._idf
        cosines: Column = self.tfidf @ query / max(float(np.linalg.norm(query)), 1e-9)
        return cosines

    def bm25(self, key: str) -> Column:
        scores: Column = self._bm25 @ self._query(key)
        return scores

    def _query(self, key: str) -> Column:
        grams = _ngrams([key]) >> 32
        places = self._grams.searchsorted(grams).clip(max=len(self._grams) - 1)
        return np.bincount(places[self._grams[places] == grams], minlength=len(self._grams)).astype(float)


def _ngrams(keys: Sequence[str]) -> Column:
    """Every n-gram, as its code above the 32 bits of its text's index."""
    kana = codes.encode(" ".join(keys) + " ")
    text = np.repeat(np.arange(len(keys), dtype=np.int32), [len(key) + 1 for key in keys])
    found = []
    for length in _LENGTHS:
        grams = codes.ngrams(kana, length).astype(np.int64, copy=False)
        grams <<= 32
        grams |= text
        found.append(grams[grams >= 1 << 32])
    return np.concatenate(found)
