"""Which of the texts already scanned a load has affected."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.recall.priors import source_prior
from honka.engine.recall.strength import bonuses, strengths
from honka.scanning import prose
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
    values = {"comparison": comparison.pk, "sources": comparison.sources, "since": since}
    [(pks, owners, changed)] = snapshot.db.execute(_SQL["windows"], values, binary=True)
    pks, owners, changed = np.array(pks, int), np.array(owners, int), np.array(changed, bool)
    if changed.sum() > max(len(pks) / _RESCAN_ALL_RATIO, _LEAST_FOR_RESCAN_ALL):
        return {entry for (entry,) in snapshot.db.execute(_SQL["scanned"], values)}

    new = pks[changed]
    found = set(_poems_reached(snapshot, comparison, new, pks, owners))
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
    """The scanned poems for which one of the new windows is a candidate.

    Shared rarity is symmetric, so this takes one search for each new window and none for the old.
    """
    rows = snapshot.db.execute(_SQL["floors"], [comparison.pk], binary=True).fetchall() if len(new) else []
    if not rows:
        return []
    entries, years, floors = map(np.array, zip(*rows, strict=True))
    windows = snapshot.windows(new)
    reached = np.zeros(len(entries), bool)
    for place in np.unique(snapshot.corpus_of[new]).tolist():
        by_window = np.full(len(snapshot.corpus_of), -np.inf)
        for found, shared in strengths(snapshot, windows[snapshot.corpus_of[new] == place], lambda *_: 0):
            by_window[found] = np.maximum(by_window[found], shared)
        by_poem = np.full(max(owners.max(), entries.max()) + 1, -np.inf)
        np.maximum.at(by_poem, owners, by_window[pks])
        distinct, which = np.unique(years, return_inverse=True)
        bonus = np.array([bonuses(snapshot, source_prior, year, None)[place] for year in distinct])
        strength = by_poem[entries] + bonus[which]
        reached |= (strength >= floors) & (strength > -np.inf)
    poems: list[int] = entries[reached].tolist()
    return poems


def _scanned_rows(snapshot: IndexSnapshot, comparison: Comparison) -> Iterator[list[tuple[Any, ...]]]:
    """Columns of the table `scanned`, some rows at a time."""
    with snapshot.db.cursor("scanned", binary=True) as cursor:
        cursor.execute(_SQL["scanned_rows"], [comparison.pk])
        while rows := cursor.fetchmany(_CHUNK):
            yield list(zip(*rows, strict=True))
