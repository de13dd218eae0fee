"""Scores candidates, and keeps the best pair of windows for each pair of poems."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from honka.engine.index.fame import shipped_fame
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Column, Windows
from honka.engine.rank.matching import Side, WindowPairs
from honka.engine.rank.ranker import Ranker
from honka.engine.recall.candidates import Candidates

# Pairs scored at once: enough to hide NumPy's overhead, and few enough to stay in the CPU's cache.
_CHUNK = 2000
# Among copies that score within this of each other, the anthology's is shown.
_SAME_LOG_ODDS = 1.0


class Scored(NamedTuple):
    """Pairs of a query poem and a stored poem, by query and then best first."""

    query: Windows
    found: Windows
    probability: Column

    def take(self, rows: Column | slice) -> "Scored":
        places = np.arange(len(self.found))[rows]
        return Scored(*(column.take(places) for column in self))


def pairs_of(
    snapshot: IndexSnapshot, queries: Windows, candidates: Candidates, reverse: bool = False
) -> WindowPairs:
    """The queries are the borrowers, or with `reverse` the sources."""
    used, query_rows = np.unique(candidates.query, return_inverse=True)
    pks, found_rows = np.unique(candidates.window, return_inverse=True)
    sides = [Side(queries.take(used), query_rows), Side(snapshot.windows(pks), found_rows)]
    borrower, source = reversed(sides) if reverse else sides
    return WindowPairs(borrower, source, shipped_vocabulary())


def chunks_of_pairs(
    snapshot: IndexSnapshot, queries: Windows, candidates: Candidates, reverse: bool = False
) -> Iterator[tuple[slice, WindowPairs]]:
    for start in range(0, len(candidates.query), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        yield chunk, pairs_of(snapshot, queries, candidates.take(chunk), reverse)


def aligned(borrowers: Windows, sources: Windows) -> WindowPairs:
    """Each borrower with the source in its row."""
    return WindowPairs(_without_repeats(borrowers), _without_repeats(sources), shipped_vocabulary())


def _without_repeats(windows: Windows) -> Side:
    """A window that stands in several rows in turn is prepared once."""
    packed = np.ascontiguousarray(windows).view(f"S{windows.itemsize}")
    new = np.ones(len(windows), bool)
    new[1:] = packed[1:] != packed[:-1]
    return Side(windows.compress(new), new.cumsum() - 1)


def closest_windows(
    ranker: Ranker, borrowers: Sequence[Windows], sources: Sequence[Windows]
) -> tuple[Windows, Windows]:
    """For each pair of poems, given as all their windows, the two windows that score best."""
    crossed = [
        (own, other)
        for own, other in zip((each[~each["variant"]] for each in borrowers), sources, strict=True)
    ]
    left = np.concatenate([own.repeat(len(other)) for own, other in crossed])
    right = np.concatenate([np.tile(other, len(own)) for own, other in crossed])
    pair = np.repeat(np.arange(len(crossed)), [len(own) * len(other) for own, other in crossed])
    chunks = (slice(start, start + _CHUNK) for start in range(0, len(pair), _CHUNK))
    log_odds = np.concatenate([ranker.log_odds(aligned(left[chunk], right[chunk])) for chunk in chunks])
    order = np.lexsort((-log_odds.round(3), pair))
    best = order[np.unique(pair[order], return_index=True)[1]]
    return left[best], right[best]


def rank(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    queries: Windows,
    candidates: Candidates,
    top: int,
    reverse: bool = False,
) -> Scored:
    """The `top` poems for each query poem, with copies folded and its own left out.

    Query windows with the same `entry` are one poem.
    """
    log_odds = log_odds_of(snapshot, ranker, queries, candidates, reverse)
    return best_pairs(snapshot, ranker, queries, candidates, log_odds, top)


def log_odds_of(
    snapshot: IndexSnapshot, ranker: Ranker, queries: Windows, candidates: Candidates, reverse: bool = False
) -> Column:
    log_odds = np.zeros(len(candidates.query))
    for chunk, pairs in chunks_of_pairs(snapshot, queries, candidates, reverse):
        log_odds[chunk] = ranker.log_odds(pairs)
    # Rounded, because the last bits of a sum depend on how many pairs were scored together.
    return log_odds.round(3)


def best_pairs(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    queries: Windows,
    candidates: Candidates,
    log_odds: Column,
    top: int,
) -> Scored:
    """The second half of `rank`, for candidates that already have their scores."""
    pks, rows = np.unique(candidates.window, return_inverse=True)
    found = snapshot.windows(pks)
    work, entry = (found[field].astype(np.int64)[rows] for field in ("work", "entry"))
    query_poem = queries["entry"][candidates.query].astype(np.int64)
    order = np.lexsort((entry, -log_odds, query_poem))
    order = order[work[order] != queries["work"][candidates.query[order]]]
    _, first, folded = np.unique(
        query_poem[order] << 32 | work[order], return_index=True, return_inverse=True
    )
    best = order[first]
    close = log_odds[order] >= log_odds[best][folded] - _SAME_LOG_ODDS
    shown = _representatives(snapshot, order[close], folded[close], candidates, entry)

    by_rank = np.argsort(first)
    query_poems = query_poem[best[by_rank]]
    kept = by_rank[np.arange(len(query_poems)) - query_poems.searchsorted(query_poems) < top]
    return Scored(
        queries.take(candidates.query[shown[kept]]),
        snapshot.windows(candidates.window[shown[kept]]),
        ranker.probability(log_odds[best[kept]]),
    )


def _representatives(
    snapshot: IndexSnapshot, rows: Column, folded: Column, candidates: Candidates, entry: Column
) -> Column:
    """For each work, its row from the earliest of the eight anthologies, or else from the oldest corpus."""
    eight = shipped_fame().anthologies
    standing = np.array(
        [eight.index(c.name) if c.name in eight else len(eight) + (c.year or 9999) for c in snapshot.corpora]
    )
    order = np.lexsort((entry[rows], standing[snapshot.corpus_of[candidates.window[rows]]], folded))
    return rows[order[np.unique(folded[order], return_index=True)[1]]]


def best_of_works(scores: Column, works: Column) -> Column:
    """The row of the best score in each work, best first."""
    order = np.argsort(-scores, kind="stable")
    return order[np.sort(np.unique(works[order], return_index=True)[1])]
