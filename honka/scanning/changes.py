"""Which of the texts already scanned a load has affected."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vectors import to_queries, window_encoder
from honka.engine.index.window import Column, Windows
from honka.engine.recall.neighbours import halved, products, vector_bonuses
from honka.engine.recall.priors import date_prior, source_prior
from honka.engine.recall.sources import budgets
from honka.engine.recall.strength import bonuses, strengths
from honka.scanning import prose, verses
from honka.scanning.comparison import Comparison
from honka.scanning.score_cache import unpacked
from honka.schema.statements import statements_beside

_SQL = statements_beside(__file__)
# With more new windows than one in this many, nearly every text gains a candidate.
_RESCAN_ALL_RATIO = 20
_LEAST_FOR_RESCAN_ALL = 500
_CHUNK = 2000


def affected(snapshot: IndexSnapshot, comparison: Comparison, since: int) -> set[int]:
    """The texts that have lost a candidate since that load, or that a new poem is now a candidate for."""
    values = {"comparison": comparison.pk, "since": since}
    [(pks, owners, changed)] = snapshot.db.execute(_SQL["windows"], values, binary=True)
    pks, owners, changed = np.array(pks, int), np.array(owners, int), np.array(changed, bool)
    if changed.sum() > max(len(pks) / _RESCAN_ALL_RATIO, _LEAST_FOR_RESCAN_ALL):
        return {entry for (entry,) in snapshot.db.execute(_SQL["scanned"], values)}

    new = pks[changed]
    found = set(_poems_reached(snapshot, comparison, new, pks, owners))
    if len(new):
        found.update(verses.reached(snapshot, comparison, new))
    found |= prose.with_new_neighbours(snapshot.db, comparison, since)
    for entries, years, candidates, windows in _scanned_rows(snapshot, comparison):
        records, places = unpacked(candidates)
        hit = set(places[~np.isin(records["entry"], owners[~changed])].tolist())
        if len(new) and any(windows):
            hit.update(prose.reached(snapshot, new, years, windows))
        found.update(entries[place] for place in hit)
    return found


def _poems_reached(
    snapshot: IndexSnapshot, comparison: Comparison, new: Column, pks: Column, owners: Column
) -> list[int]:
    """The scanned poems for which one of the new windows is a candidate."""
    sources = list(budgets("scan"))
    asked = [comparison.pk, len(sources)]
    rows = snapshot.db.execute(_SQL["floors"], asked, binary=True).fetchall() if len(new) else []
    if not rows:
        return []
    entries, years, floors = map(np.array, zip(*rows, strict=True))
    windows = snapshot.windows(new)
    reached = np.zeros(len(entries), bool)
    for place in np.unique(snapshot.corpus_of[new]).tolist():
        for name, floor in zip(sources, floors.T, strict=True):
            by_window, bonus = _REACH[name](snapshot, windows[snapshot.corpus_of[new] == place], years, place)
            by_poem = np.full(max(owners.max(), entries.max()) + 1, -np.inf)
            np.maximum.at(by_poem, owners, by_window[pks])
            strength = by_poem[entries] + bonus
            reached |= (strength >= floor) & (strength > -np.inf)
    poems: list[int] = entries[reached].tolist()
    return poems


def _reach_of_terms(
    snapshot: IndexSnapshot, new: Windows, years: Column, corpus: int
) -> tuple[Column, Column]:
    """Shared rarity is symmetric, so this takes one search for each new window and none for the old."""
    best = np.full(len(snapshot.corpus_of), -np.inf)
    for found, shared in strengths(snapshot, new, lambda *_: 0):
        best[found] = np.maximum(best[found], shared)
    distinct, rows = np.unique(years, return_inverse=True)
    return best, np.array([bonuses(snapshot, source_prior, year, None)[corpus] for year in distinct])[rows]


def _reach_of_vectors(
    snapshot: IndexSnapshot, new: Windows, years: Column, corpus: int
) -> tuple[Column, Column]:
    best = np.full(len(snapshot.corpus_of), -np.inf)
    sources = halved(window_encoder().as_sources(new))
    for each in snapshot.corpora:
        pks, stored = snapshot.vectors(each.name)
        for start, table in products(sources, to_queries(stored, standing=True)):
            best[pks[start : start + table.shape[1]]] = table.max(0)
    return best, vector_bonuses(snapshot, date_prior, years, None)[:, corpus]


_REACH = {"terms": _reach_of_terms, "vectors": _reach_of_vectors}
"""For each source of a scan: the strength that the strongest of a corpus's new windows has for each stored
window, and the bonus of that corpus for a borrower of each year."""


def _scanned_rows(snapshot: IndexSnapshot, comparison: Comparison) -> Iterator[list[tuple[Any, ...]]]:
    """Columns of the table `scanned`, some rows at a time."""
    with snapshot.db.cursor("scanned", binary=True) as cursor:
        cursor.execute(_SQL["scanned_rows"], [comparison.pk])
        while rows := cursor.fetchmany(_CHUNK):
            yield list(zip(*rows, strict=True))
