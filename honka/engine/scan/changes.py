"""Which of the texts already scanned a load has affected."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from honka.engine import recall
from honka.engine.matching import Column
from honka.engine.priors import lean_to_sources
from honka.engine.scan import prose
from honka.engine.scan.comparison import Comparison
from honka.engine.scan.memory import unpacked
from honka.engine.shelf import Shelf
from honka.schema.statements import statements_beside

_SQL = statements_beside(__file__)
# With more new stanzas than one in this many, nearly every text gains a candidate.
_WORTH_ASKING = 20
_ALWAYS_ASK = 500
_CHUNK = 2000


def affected(shelf: Shelf, comparison: Comparison, since: int) -> set[int]:
    """The texts that have lost a candidate since that load, or that a new poem is now a candidate for."""
    values = {"comparison": comparison.pk, "sources": comparison.sources, "since": since}
    [(pks, owners, changed)] = shelf.db.execute(_SQL["stanzas"], values, binary=True)
    pks, owners, changed = np.array(pks, int), np.array(owners, int), np.array(changed, bool)
    if changed.sum() > max(len(pks) / _WORTH_ASKING, _ALWAYS_ASK):
        return {entry for (entry,) in shelf.db.execute(_SQL["scanned"], values)}

    new = pks[changed]
    found = set(_poems_reached(shelf, comparison, new, pks, owners))
    for entries, years, candidates, stretches in _memories(shelf, comparison):
        records, places = unpacked(candidates)
        hit = set(places[~np.isin(records["entry"], owners[~changed])].tolist())
        if len(new) and any(stretches):
            hit.update(prose.reached(shelf, new, years, stretches))
        found.update(entries[place] for place in hit)
    return found


def _poems_reached(
    shelf: Shelf, comparison: Comparison, new: Column, pks: Column, owners: Column
) -> list[int]:
    """What two stanzas share is the same from either side, so this takes one search for each new stanza."""
    rows = shelf.db.execute(_SQL["floors"], [comparison.pk], binary=True).fetchall() if len(new) else []
    if not rows:
        return []
    entries, years, floors = map(np.array, zip(*rows, strict=True))
    stanzas = shelf.stanzas(new)
    reached = np.zeros(len(entries), bool)
    for place in np.unique(shelf.corpus_of[new]).tolist():
        by_stanza = np.full(len(shelf.corpus_of), -np.inf)
        for found, shared in recall.strengths(shelf, stanzas[shelf.corpus_of[new] == place], lambda *_: 0):
            by_stanza[found] = np.maximum(by_stanza[found], shared)
        by_poem = np.full(max(owners.max(), entries.max()) + 1, -np.inf)
        np.maximum.at(by_poem, owners, by_stanza[pks])
        distinct, which = np.unique(years, return_inverse=True)
        bonus = np.array([recall.bonuses(shelf, lean_to_sources, year, None)[place] for year in distinct])
        strength = by_poem[entries] + bonus[which]
        reached |= (strength >= floors) & (strength > -np.inf)
    poems: list[int] = entries[reached].tolist()
    return poems


def _memories(shelf: Shelf, comparison: Comparison) -> Iterator[list[tuple[Any, ...]]]:
    """Columns of the table `scanned`, some rows at a time."""
    with shelf.db.cursor("memories", binary=True) as cursor:
        cursor.execute(_SQL["memories"], [comparison.pk])
        while rows := cursor.fetchmany(_CHUNK):
            yield list(zip(*rows, strict=True))
