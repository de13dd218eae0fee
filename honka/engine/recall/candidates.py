"""Gathering candidates from the table of sources."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.recall.priors import CorpusPrior, source_prior
from honka.engine.recall.request import Request
from honka.engine.recall.sources import SOURCES, search_budgets
from honka.engine.recall.strength import Weigh
from honka.engine.recall.strongest import Strongest, strongest
from honka.text.reading import Reading


class Candidates(NamedTuple):
    """Pairs of a query window and a stored one, by query."""

    query: NDArray[np.intp]
    """A row of the query windows."""
    window: NDArray[np.integer]
    """A pk."""

    @property
    def codes(self) -> Column:
        return self.query << 32 | self.window

    def take(self, rows: Column | slice) -> "Candidates":
        return Candidates(self.query[rows], self.window[rows])


def united(*lists: Candidates) -> Candidates:
    """Each pair once, in the order of their codes."""
    codes = np.sort(np.concatenate([each.codes for each in lists]))
    codes = codes[np.diff(codes, prepend=-1) > 0]
    return Candidates(codes >> 32, codes & 0xFFFFFFFF)


def recall(
    snapshot: IndexSnapshot,
    queries: Windows,
    reading: Reading,
    corpora: list[str] | None,
    works: int,
    corpus_prior: CorpusPrior = source_prior,
) -> Candidates:
    """The candidates for the windows of one poem, from at least so many works if the corpora hold them."""
    request = Request(snapshot, queries, corpora, corpus_prior, reading)
    found = gathered(request, search_budgets(snapshot, 4 * works))
    return filled_up(snapshot, found, corpora, works, len(queries))


def gathered(request: Request, counts: dict[str, int]) -> Candidates:
    """For each query window, the strongest so many of each source in turn, without repeats."""
    found: list[dict[int, None]] = [{} for _ in range(len(request.queries))]
    for name, count in counts.items():
        for own, (windows, strength) in zip(found, SOURCES[name].find(request, count), strict=True):
            own |= dict.fromkeys(windows[strongest(strength, count)].tolist())
    rows = np.repeat(np.arange(len(found)), list(map(len, found)))
    return Candidates(rows, np.fromiter(chain.from_iterable(found), np.intp))


def strongest_by_source(request: Request, counts: dict[str, int]) -> dict[str, Strongest]:
    return {name: Strongest.of(SOURCES[name].find(request, count), count) for name, count in counts.items()}


def candidates_in(found: Strongest) -> Candidates:
    return Candidates(found.query, found.window)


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
    within = None if corpora is None else list(corpora)
    return gathered(Request(snapshot, queries, within, corpus_prior, weigh=weigh), {"terms": count})


def _joined(candidates: Candidates, windows: NDArray[np.integer], queries: int) -> Candidates:
    """The candidates, with those of the windows that are new paired with every query window."""
    new = windows[~np.isin(windows, candidates.window)]
    rows = np.concatenate([candidates.query, np.repeat(np.arange(queries), len(new))])
    order = np.argsort(rows, kind="stable")
    return Candidates(rows[order], np.concatenate([candidates.window, np.tile(new, queries)])[order])


def filled_up(
    snapshot: IndexSnapshot, found: Candidates, corpora: list[str] | None, works: int, queries: int
) -> Candidates:
    """Add arbitrary windows until the candidates hold so many works, because --top N promises N results."""
    wanted = 2 * works
    while len(set(snapshot.windows(found.window)["work"].tolist())) < works:
        more = snapshot.first_windows(corpora, wanted)
        found = _joined(found, more, queries)
        if len(np.unique(snapshot.windows(more)["entry"])) < wanted:
            break
        wanted *= 2
    return found
