"""The terms that new poems share with texts that are not in the n-gram index: prose and verses."""

import numpy as np

from honka.engine.index.terms import terms_of
from honka.engine.index.window import KANA, PARTS, Column, Windows
from honka.engine.recall.strength import Weigh

TERMS = KANA + PARTS


def padded_terms(windows: Windows) -> Column:
    """A row for each window, padded with 0."""
    table = np.zeros((len(windows), TERMS), "<i4")
    for row, terms in zip(table, terms_of(windows), strict=True):
        row[: len(terms)] = terms
    return table


def shared_with(mine: Column, theirs: Column, weigh: Weigh) -> tuple[Column, Column, Column]:
    """For each two rows of terms that share any: the row of each, and the weight of what they share."""
    from scipy.sparse import csr_array

    terms = np.unique(theirs[theirs != 0])

    def holding(table: Column) -> csr_array:
        rows, slots = np.nonzero(np.isin(table, terms))
        places = rows, terms.searchsorted(table[rows, slots])
        return csr_array((np.ones(len(rows)), places), (len(table), len(terms)))

    shared = (holding(mine) @ (holding(theirs) * weigh(terms.astype(np.int64))).T).tocoo()
    return shared.row, shared.col, shared.data
