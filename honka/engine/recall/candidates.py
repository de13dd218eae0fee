"""Stage one: the few hundred windows that are worth a close look."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.encoders.protocol import phrases_of_lines
from honka.encoders.store import poems_with_near_lines
from honka.engine.index.snapshot import IndexedCorpus, IndexSnapshot, Posting
from honka.engine.index.terms import terms_of
from honka.engine.index.window import Windows
from honka.text.reading import Reading

# Less than this is one common word or so.
LEAST_STRENGTH = 6.0
# How much shared rarity one unit of log odds is worth.
_STRENGTH_PER_LOG_ODDS = 5.0
_NEAR_LINES = 16
_NEAR_POEMS = 120
_FOLDS = 128
_ROUNDING = 1e-6

CorpusPrior = Callable[[IndexedCorpus, int], float]
"""The log odds for a corpus's poems, given the query's year (0 if unknown)."""
Weigh = Callable[[NDArray[np.int64]], NDArray[np.float64]]
"""Weights for terms, in place of the index's own."""


class Candidates(NamedTuple):
    """Pairs of a query window and a stored one, by query and then strongest first."""

    query: NDArray[np.intp]
    """A row of the query windows."""
    window: NDArray[np.integer]
    """A pk."""


def by_terms(
    snapshot: IndexSnapshot,
    queries: Windows,
    count: int,
    corpus_prior: CorpusPrior,
    corpora: Collection[str] | None = None,
    weigh: Weigh | None = None,
) -> Candidates:
    """For each query window, the `count` windows that share the most rare words and kana with it.

    Nothing in a pair's strength depends on the other poems that are loaded.
    """
    found = [
        windows[_strongest(strength, count)]
        for windows, strength in strengths(snapshot, queries, corpus_prior, corpora, weigh, count)
    ]
    rows = np.repeat(np.arange(len(queries)), list(map(len, found)))
    return Candidates(rows, np.concatenate([np.zeros(0, np.intp), *found]))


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
    years = queries["year"].tolist()
    bonus = {year: bonuses(snapshot, corpus_prior, year, corpora) for year in set(years)}
    for held, year in zip(terms, years, strict=True):
        shared = snapshot.summed([table[term] for term in held])
        windows = np.flatnonzero(shared >= _least_shared(shared, bonus[year], snapshot, count))
        yield windows, shared[windows] + bonus[year][snapshot.corpus_of[windows]]


def _least_shared(
    shared: NDArray[Any], bonus: NDArray[np.float64], snapshot: IndexSnapshot, count: int | None
) -> float:
    """What a window must share to be among the strongest, judged from a few that share the most."""
    columns = len(shared) // _FOLDS
    if not count or columns < 2 * count:
        return LEAST_STRENGTH
    peaks = shared[: columns * _FOLDS].reshape(_FOLDS, columns).max(0)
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


def _strongest(strength: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """The places of the highest values, best first. Of equal ones, the first wins."""
    least = np.partition(strength, -count)[-count] if len(strength) > count else -np.inf
    places = np.flatnonzero((strength >= least) & (strength > -np.inf))
    return places[np.argsort(-strength[places], kind="stable")[:count]]


def by_lines(snapshot: IndexSnapshot, reading: Reading, corpora: list[str] | None) -> NDArray[np.int32]:
    """The windows of the poems whose lines lie nearest to the query's in pgvector, best first."""
    near = poems_with_near_lines(snapshot.db, phrases_of_lines(reading), _NEAR_LINES, corpora)
    return snapshot.windows_in([entry for entry, _ in near[:_NEAR_POEMS]])


def by_fame(
    snapshot: IndexSnapshot, queries: Windows, corpus_prior: CorpusPrior, corpora: Collection[str] | None
) -> NDArray[np.int32]:
    """The classics that share anything with the query, best first. One word can call them to mind."""
    [terms] = terms_of(queries[:1])
    table, windows = snapshot.postings(terms), snapshot.classics()
    shared = snapshot.summed([table[term] for term in terms])[windows]
    strength = (
        shared
        + bonuses(snapshot, corpus_prior, int(queries["year"][0]), corpora)[snapshot.corpus_of[windows]]
    )
    return windows[_strongest(np.where(shared >= LEAST_STRENGTH, strength, -np.inf), len(windows))]


def joined(candidates: Candidates, windows: NDArray[np.integer], most: int, queries: int) -> Candidates:
    """The candidates, with up to `most` new windows, each paired with every query window."""
    new = windows[~np.isin(windows, candidates.window)][:most]
    rows = np.concatenate([candidates.query, np.repeat(np.arange(queries), len(new))])
    order = np.argsort(rows, kind="stable")
    return Candidates(rows[order], np.concatenate([candidates.window, np.tile(new, queries)])[order])


def filled_up(
    snapshot: IndexSnapshot, found: Candidates, corpora: list[str] | None, poems: int, queries: int
) -> Candidates:
    """With enough more to make so many poems if there are that many, since --top N gives N."""
    wanted = 2 * poems
    while len(np.unique(snapshot.windows(found.window)["work"])) < poems:
        more = snapshot.first_windows(corpora, wanted)
        found = joined(found, more, len(more), queries)
        if len(np.unique(snapshot.windows(more)["entry"])) < wanted:
            break
        wanted *= 2
    return found
