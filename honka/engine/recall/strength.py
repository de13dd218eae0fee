"""The strength of a candidate: the summed rarity of the terms that it shares, plus a bonus for its corpus."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.cache import Posting
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import terms_of
from honka.engine.index.window import Windows
from honka.engine.recall.priors import CorpusPrior

# A window that shares less than this, which is about one common word, is never a candidate.
LEAST_STRENGTH = 6.0
# How much shared rarity one unit of log odds is worth.
_STRENGTH_PER_LOG_ODDS = 5.0
_BLOCK = 128
_ROUNDING = 1e-6

Weigh = Callable[[NDArray[np.int64]], NDArray[np.float64]]
"""Weights for terms, in place of the index's own."""


def strengths(
    snapshot: IndexSnapshot,
    queries: Windows,
    corpus_prior: CorpusPrior,
    corpora: Collection[str] | None = None,
    weigh: Weigh | None = None,
    count: int | None = None,
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.float64]]]:
    """For each query window, the pks of all that share enough with it, and the strength of each.

    With a `count`, those that cannot be among so many of the strongest may be left out.
    """
    terms = terms_of(queries)
    table = snapshot.postings(chain.from_iterable(terms))
    if weigh:
        used = np.unique(np.fromiter(chain.from_iterable(terms), np.int64))
        weighed = zip(used.tolist(), weigh(used).tolist(), strict=True)
        table = {term: Posting(weight, table[term].windows) for term, weight in weighed if weight > 0}
        terms = [list(filter(table.__contains__, held)) for held in terms]
    years = queries["latest"].tolist()
    bonus = {year: bonuses(snapshot, corpus_prior, year, corpora) for year in set(years)}
    for held, year in zip(terms, years, strict=True):
        shared = snapshot.summed([table[term] for term in held])
        windows = np.flatnonzero(shared >= _least_shared(shared, bonus[year], snapshot, count))
        yield windows, shared[windows] + bonus[year][snapshot.corpus_of[windows]]


def _least_shared(
    shared: NDArray[Any], bonus: NDArray[np.float64], snapshot: IndexSnapshot, count: int | None
) -> float:
    """A lower bound on the rarity that the `count` strongest windows share.

    It is found among the maxima of blocks of windows, which is quicker than partitioning them all.
    """
    columns = len(shared) // _BLOCK
    if not count or columns < 2 * count:
        return LEAST_STRENGTH
    peaks = shared[: columns * _BLOCK].reshape(_BLOCK, columns).max(0)
    few = np.flatnonzero(shared >= max(np.partition(peaks, -2 * count)[-2 * count], LEAST_STRENGTH))
    if len(few) < count:
        return LEAST_STRENGTH
    floor = np.partition(shared[few] + bonus[snapshot.corpus_of[few]], -count)[-count]
    return max(LEAST_STRENGTH, float(floor - bonus.max()) - _ROUNDING)


def bonuses(
    snapshot: IndexSnapshot, corpus_prior: CorpusPrior, year: int, corpora: Collection[str] | None
) -> NDArray[np.float64]:
    """What each of the snapshot's corpora adds to a strength. Minus infinity rules one out."""
    odds = [
        corpus_prior(each, year) if corpora is None or each.name in corpora else -np.inf
        for each in snapshot.corpora
    ]
    return np.array([_STRENGTH_PER_LOG_ODDS * value for value in odds], float)
