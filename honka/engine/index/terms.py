"""The terms of the n-gram index: runs of three kana, and the simple words inside words."""

import numpy as np
from numpy.typing import NDArray

from honka.engine.index import codes
from honka.engine.index.vocabulary import Vocabulary, rarity
from honka.engine.index.window import SHORTEST_RUN, Windows, first_of_each

_FIRST_WORD = 1 << codes.KANA_BITS * SHORTEST_RUN
# A word counts double, since a run of five kana already counts three times.
_WORD_WEIGHT = 2


def terms_of(windows: Windows) -> list[list[int]]:
    parts = windows["part"].astype(np.int64)
    table = np.hstack([codes.ngrams(windows["kana"], SHORTEST_RUN), (parts + _FIRST_WORD) * (parts > 0)])
    return [list(filter(None, row)) for row in (table * first_of_each(table)).tolist()]


def weights_of(terms: NDArray[np.int64], vocabulary: Vocabulary) -> NDArray[np.float64]:
    """In sixteenths, so that sums are exact and ties fall the same way every time."""
    of_word = _WORD_WEIGHT * vocabulary.part_rarity[np.maximum(terms - _FIRST_WORD, 0)]
    of_run = rarity(vocabulary.count("phrase", terms), vocabulary.poems)
    weights: NDArray[np.float64] = (
        np.rint(np.where(terms > _FIRST_WORD, of_word, of_run).astype(float) * 16) / 16
    )
    return weights
