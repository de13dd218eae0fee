"""The candidates for a poem: from the n-gram index, from the nearest lines, and from the classics."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.encoders.protocol import phrases_of_lines
from honka.encoders.store import poems_with_near_lines
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import terms_of
from honka.engine.index.window import Windows
from honka.engine.recall.priors import CorpusPrior, source_prior
from honka.engine.recall.strength import LEAST_STRENGTH, Weigh, bonuses, strengths, strongest
from honka.text.reading import Reading

_BY_TERMS = 250
_BY_LINES = 30
_BY_FAME = 20
NEAREST_PER_LINE = 16
_MOST_WITH_NEAR_LINES = 120


class Candidates(NamedTuple):
    """Pairs of a query window and a stored one, by query and then strongest first."""

    query: NDArray[np.intp]
    """A row of the query windows."""
    window: NDArray[np.integer]
    """A pk."""


def recall(
    snapshot: IndexSnapshot,
    queries: Windows,
    reading: Reading,
    corpora: list[str] | None,
    works: int,
    corpus_prior: CorpusPrior = source_prior,
) -> Candidates:
    """The candidates for the windows of one poem, from at least so many works if the corpora hold them."""
    found = by_terms(snapshot, queries, max(_BY_TERMS, 2 * works + 20), corpus_prior, corpora)
    found = joined(found, by_lines(snapshot, reading, corpora), _BY_LINES, len(queries))
    if corpus_prior is source_prior:
        found = joined(found, by_fame(snapshot, queries, corpus_prior, corpora), _BY_FAME, len(queries))
    return filled_up(snapshot, found, corpora, works, len(queries))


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
        windows[strongest(strength, count)]
        for windows, strength in strengths(snapshot, queries, corpus_prior, corpora, weigh, count)
    ]
    rows = np.repeat(np.arange(len(queries)), list(map(len, found)))
    return Candidates(rows, np.concatenate([np.zeros(0, np.intp), *found]))


def by_lines(snapshot: IndexSnapshot, reading: Reading, corpora: list[str] | None) -> NDArray[np.int32]:
    """The windows of the poems whose lines lie nearest to the query's in pgvector, best first."""
    nearest = poems_with_near_lines(snapshot.db, phrases_of_lines(reading), NEAREST_PER_LINE, corpora)
    return snapshot.windows_in([entry for entry, _ in nearest[:_MOST_WITH_NEAR_LINES]])


def by_fame(
    snapshot: IndexSnapshot, queries: Windows, corpus_prior: CorpusPrior, corpora: Collection[str] | None
) -> NDArray[np.int32]:
    """The best-known poems that share anything with the query, best first. One word may allude to them."""
    [terms] = terms_of(queries[:1])
    table, windows = snapshot.postings(terms), snapshot.classics()
    shared = snapshot.summed([table[term] for term in terms])[windows]
    strength = (
        shared
        + bonuses(snapshot, corpus_prior, int(queries["latest"][0]), corpora)[snapshot.corpus_of[windows]]
    )
    return windows[strongest(np.where(shared >= LEAST_STRENGTH, strength, -np.inf), len(windows))]


def joined(candidates: Candidates, windows: NDArray[np.integer], most: int, queries: int) -> Candidates:
    """The candidates, with up to `most` new windows, each paired with every query window."""
    new = windows[~np.isin(windows, candidates.window)][:most]
    rows = np.concatenate([candidates.query, np.repeat(np.arange(queries), len(new))])
    order = np.argsort(rows, kind="stable")
    return Candidates(rows[order], np.concatenate([candidates.window, np.tile(new, queries)])[order])


def filled_up(
    snapshot: IndexSnapshot, found: Candidates, corpora: list[str] | None, works: int, queries: int
) -> Candidates:
    """Add arbitrary windows until the candidates hold so many works, because --top N promises N results."""
    wanted = 2 * works
    while len(np.unique(snapshot.windows(found.window)["work"])) < works:
        more = snapshot.first_windows(corpora, wanted)
        found = joined(found, more, len(more), queries)
        if len(np.unique(snapshot.windows(more)["entry"])) < wanted:
            break
        wanted *= 2
    return found
