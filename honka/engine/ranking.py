"""Scores candidates, and keeps the best pair of stanzas for each pair of poems."""

from typing import NamedTuple

import numpy as np

from honka.engine.fame import shipped_fame
from honka.engine.matching import Column, Pairs, Side
from honka.engine.ranker import Ranker
from honka.engine.recall import Candidates
from honka.engine.shelf import Shelf
from honka.engine.stanza import Stanzas
from honka.engine.vocabulary import shipped_vocabulary

# Pairs scored at once: enough to hide NumPy's overhead, and few enough to stay in the CPU's cache.
_CHUNK = 2000
# Among copies that score within this of each other, the anthology's is shown.
_SAME_LOG_ODDS = 1.0


class Scored(NamedTuple):
    """Pairs of a query poem and a stored poem, by query and then best first."""

    query: Stanzas
    found: Stanzas
    probability: Column


def pairs_of(shelf: Shelf, queries: Stanzas, candidates: Candidates, reverse: bool = False) -> Pairs:
    """The queries are the borrowers, or with `reverse` the sources."""
    used, query_rows = np.unique(candidates.query, return_inverse=True)
    pks, found_rows = np.unique(candidates.stanza, return_inverse=True)
    sides = [Side(queries.take(used), query_rows), Side(shelf.stanzas(pks), found_rows)]
    borrower, source = reversed(sides) if reverse else sides
    return Pairs(borrower, source, shipped_vocabulary())


def rank(
    shelf: Shelf, ranker: Ranker, queries: Stanzas, candidates: Candidates, top: int, reverse: bool = False
) -> Scored:
    """The `top` poems for each query poem, with copies folded and its own left out.

    Query stanzas with the same `entry` are one poem.
    """
    log_odds = log_odds_of(shelf, ranker, queries, candidates, reverse)
    return best_pairs(shelf, ranker, queries, candidates, log_odds, top)


def log_odds_of(
    shelf: Shelf, ranker: Ranker, queries: Stanzas, candidates: Candidates, reverse: bool = False
) -> Column:
    log_odds = np.zeros(len(candidates.query))
    for start in range(0, len(log_odds), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        pairs = pairs_of(
            shelf, queries, Candidates(candidates.query[chunk], candidates.stanza[chunk]), reverse
        )
        log_odds[chunk] = ranker.log_odds(pairs)
    # Rounded, because the last bits of a sum depend on how many pairs were scored together.
    return log_odds.round(3)


def best_pairs(
    shelf: Shelf, ranker: Ranker, queries: Stanzas, candidates: Candidates, log_odds: Column, top: int
) -> Scored:
    """The second half of `rank`, for candidates that already have their scores."""
    pks, rows = np.unique(candidates.stanza, return_inverse=True)
    found = shelf.stanzas(pks)
    group, entry = (found[field].astype(np.int64)[rows] for field in ("group", "entry"))
    asker = queries["entry"][candidates.query].astype(np.int64)
    order = np.lexsort((entry, -log_odds, asker))
    order = order[group[order] != queries["group"][candidates.query[order]]]
    _, first, folded = np.unique(asker[order] << 32 | group[order], return_index=True, return_inverse=True)
    best = order[first]
    close = log_odds[order] >= log_odds[best][folded] - _SAME_LOG_ODDS
    shown = _representatives(shelf, order[close], folded[close], candidates, entry)

    by_rank = np.argsort(first)
    askers = asker[best[by_rank]]
    kept = by_rank[np.arange(len(askers)) - askers.searchsorted(askers) < top]
    return Scored(
        queries.take(candidates.query[shown[kept]]),
        shelf.stanzas(candidates.stanza[shown[kept]]),
        ranker.probability(log_odds[best[kept]]),
    )


def _representatives(
    shelf: Shelf, rows: Column, folded: Column, candidates: Candidates, entry: Column
) -> Column:
    """For each folded group, its row from the earliest of the eight anthologies, or else the first loaded."""
    eight = shipped_fame().anthologies
    standing = np.array([eight.index(c.name) if c.name in eight else len(eight) for c in shelf.corpora])
    order = np.lexsort((entry[rows], standing[shelf.corpus_of[candidates.stanza[rows]]], folded))
    return rows[order[np.unique(folded[order], return_index=True)[1]]]


def best_of_groups(scores: Column, groups: Column) -> Column:
    """The row of the best score in each copy group, best first."""
    order = np.argsort(-scores, kind="stable")
    return order[np.sort(np.unique(groups[order], return_index=True)[1])]
