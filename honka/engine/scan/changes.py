"""Which of the poems already scanned a load has affected."""

from collections.abc import Iterator

import numpy as np

from honka.engine import recall
from honka.engine.matching import Column
from honka.engine.priors import lean_to_sources
from honka.engine.scan.comparison import Comparison
from honka.engine.scan.memory import unpacked
from honka.engine.shelf import Shelf
from honka.schema.statements import statements_beside

_SQL = statements_beside(__file__)
# With more new stanzas than one in this many, nearly every poem gains a candidate.
_WORTH_ASKING = 20
_ALWAYS_ASK = 500
_CHUNK = 5000


def affected(shelf: Shelf, comparison: Comparison, since: int) -> set[int]:
    """The borrowers that have lost a candidate since that load, or that a new poem is now a candidate for."""
    values = {"comparison": comparison.pk, "sources": comparison.sources, "since": since}
    rows = shelf.db.execute(_SQL["floors"], values, binary=True).fetchall()
    if not rows:
        return set()
    entries, years, floors = map(np.array, zip(*rows, strict=True))
    [(pks, owners, changed)] = shelf.db.execute(_SQL["stanzas"], values, binary=True)
    pks, owners, changed = np.array(pks, int), np.array(owners, int), np.array(changed, bool)
    if changed.sum() > max(len(pks) / _WORTH_ASKING, _ALWAYS_ASK):
        return set(entries.tolist())

    reached = np.zeros(len(entries), bool)
    for place, shared in _most_shared(shelf, pks[changed]):
        most = np.full(max(owners.max(), entries.max()) + 1, -np.inf)
        np.maximum.at(most, owners, shared[pks])
        bonus = {
            year: recall.bonuses(shelf, lean_to_sources, year, None)[place] for year in set(years.tolist())
        }
        strength = most[entries] + [bonus[year] for year in years.tolist()]
        reached |= (strength >= floors) & (strength > -np.inf)
    return {*entries[reached].tolist(), *_bereft(shelf, comparison, owners[~changed])}


def _most_shared(shelf: Shelf, new: Column) -> Iterator[tuple[int, Column]]:
    """For each corpus that has new stanzas, the most that each stanza shares with one of them.

    What two stanzas share is the same from either side, so this takes one search for each new stanza.
    """
    stanzas = shelf.stanzas(new)
    for place in np.unique(shelf.corpus_of[new]).tolist():
        most = np.full(len(shelf.corpus_of), -np.inf)
        for found, shared in recall.strengths(shelf, stanzas[shelf.corpus_of[new] == place], lambda *_: 0):
            most[found] = np.maximum(most[found], shared)
        yield place, most


def _bereft(shelf: Shelf, comparison: Comparison, unchanged: Column) -> Iterator[int]:
    """The borrowers with a candidate that has changed or gone."""
    with shelf.db.cursor("candidates", binary=True) as cursor:
        cursor.execute("SELECT entry, candidates FROM scanned WHERE comparison = %s", [comparison.pk])
        while rows := cursor.fetchmany(_CHUNK):
            entries, packed = zip(*rows, strict=True)
            candidates, owners = unpacked(list(packed))
            yield from np.unique(np.array(entries)[owners[~np.isin(candidates["entry"], unchanged)]]).tolist()
