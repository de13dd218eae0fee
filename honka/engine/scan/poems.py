"""Finding the sources of a batch of poems, with the recall and the ranker of a search."""

from collections.abc import Iterator

import numpy as np

from honka.engine import recall
from honka.engine.evidence import Text, explain
from honka.engine.matching import Column
from honka.engine.priors import lean_to_sources
from honka.engine.ranker import Ranker
from honka.engine.ranking import Scored, best_pairs, log_odds_of
from honka.engine.review.pair import Direction
from honka.engine.scan.comparison import Comparison
from honka.engine.scan.findings import Finding, Findings, Memory
from honka.engine.scan.memory import CANDIDATE, Remembered, revisions_of, unpacked
from honka.engine.shelf import Shelf
from honka.engine.stanza import Stanzas
from honka.schema.poem import get_poems
from honka.schema.statements import statements_beside

_SQL = statements_beside(__file__)
# An anthology holds poems of the generation before it, so a smaller gap than this proves no order.
_GENERATION = 30


def scan_poems(shelf: Shelf, ranker: Ranker, comparison: Comparison, entries: list[int]) -> Findings:
    queries = shelf.stanzas(shelf.stanzas_in(sorted(entries)))
    queries = queries[~queries["variant"]]
    if not len(queries):
        return Findings([], [])
    candidates, floors = _candidates(shelf, queries, comparison)
    records = _records(shelf, queries, candidates)
    borrowers = queries["entry"][candidates.query]

    log_odds = _recalled(shelf, comparison, borrowers, records)
    new = np.flatnonzero(np.isnan(log_odds))
    # Pairs with one source lie together, so that the ranker prepares each source once.
    new = new[np.argsort(candidates.stanza[new], kind="stable")]
    log_odds[new] = log_odds_of(
        shelf, ranker, queries, recall.Candidates(*(side[new] for side in candidates))
    )
    records["log_odds"] = log_odds

    best = best_pairs(shelf, ranker, queries, candidates, log_odds, comparison.top)
    likely = best.probability >= comparison.min_score
    found = _explained(shelf, Scored(*(column[likely] for column in best)))
    return Findings(found, list(_memories(queries, floors, borrowers, records)))


def _candidates(shelf: Shelf, queries: Stanzas, comparison: Comparison) -> tuple[recall.Candidates, Column]:
    """Each query's strongest stanzas, and the strength of the weakest.

    All that tie for the last place are in, so that the order in which poems were loaded cannot matter.
    """
    count, corpora = comparison.candidates, comparison.sources or None
    found, floors = [], []
    for stanzas, strength in recall.strengths(shelf, queries, lean_to_sources, corpora, count=count):
        floor = np.partition(strength, -count)[-count] if len(strength) >= count else -np.inf
        found.append(stanzas[strength >= floor if floor > -np.inf else strength > floor])
        floors.append(floor)
    rows = np.repeat(np.arange(len(queries)), list(map(len, found)))
    return recall.Candidates(rows, np.concatenate(found)), np.array(floors)


def _records(shelf: Shelf, queries: Stanzas, candidates: recall.Candidates) -> Remembered:
    records = np.zeros(len(candidates.query), CANDIDATE)
    pks, rows = np.unique(candidates.stanza, return_inverse=True)
    part = np.arange(len(queries)) - queries["entry"].searchsorted(queries["entry"])
    records["part"], records["stanza"] = part[candidates.query], candidates.stanza
    records["entry"] = shelf.stanzas(pks)["entry"][rows]
    return records


def _recalled(shelf: Shelf, comparison: Comparison, borrowers: Column, records: Remembered) -> Column:
    """The log odds that earlier scans gave these candidates, or NaN where either poem is new or changed."""
    wanted = np.unique(borrowers)
    rows = shelf.db.execute(
        _SQL["remembered"], [comparison.pk, comparison.model, wanted.tolist()], binary=True, prepare=False
    ).fetchall()
    log_odds = np.full(len(records), np.nan)
    if not rows:
        return log_odds
    entries, revisions, packed = zip(*rows, strict=True)
    old, owners = unpacked(list(packed))
    unchanged = revisions_of(shelf.db, old["entry"]) <= np.array(revisions)[owners]
    old, old_borrowers = old[unchanged], np.array(entries)[owners[unchanged]]

    def keys(of: Column, candidates: Remembered) -> Column:
        joined: Column = (wanted.searchsorted(of) << 16 | candidates["part"]) << 32 | candidates["stanza"]
        return joined

    _, here, there = np.intersect1d(keys(borrowers, records), keys(old_borrowers, old), return_indices=True)
    same = records["entry"][here] == old["entry"][there]
    log_odds[here[same]] = old["log_odds"][there[same]].astype(float).round(3)
    return log_odds


def _memories(queries: Stanzas, floors: Column, borrowers: Column, records: Remembered) -> Iterator[Memory]:
    entries, first = np.unique(queries["entry"], return_index=True)
    packed = (own.tobytes() for own in np.split(records, borrowers.searchsorted(entries[1:])))
    lowest = np.minimum.reduceat(floors, first)
    return map(Memory, entries.tolist(), queries["year"][first].tolist(), lowest.tolist(), packed)


def _explained(shelf: Shelf, scored: Scored) -> list[Finding]:
    sides = scored.query["entry"].tolist(), scored.found["entry"].tolist()
    poems = get_poems(shelf.db, {*sides[0], *sides[1]})
    texts = {pk: Text(poem.reading, poem) for pk, poem in poems.items()}
    evidence = explain(
        [texts[pk] for pk in sides[0]], [texts[pk] for pk in sides[1]], scored.query, scored.found
    )
    columns = scored.found["group"].tolist(), scored.probability.tolist(), evidence, _directions(scored)
    return list(map(Finding, *([poems[pk] for pk in side] for side in sides), *columns)) if poems else []


def _directions(scored: Scored) -> list[Direction]:
    forward, backward = _later(scored.query, scored.found), _later(scored.found, scored.query)
    directions: list[Direction] = np.select([forward, backward], ["forward", "backward"], "unknown").tolist()
    return directions


def _later(these: Stanzas, those: Stanzas) -> Column:
    """Whether dates show each poem to be later than the other."""
    gap = these["year"].astype(int) - those["year"]
    later: Column = (
        (these["year"] != 0) & (those["year"] != 0) & (gap >= np.where(these["composed"], 1, _GENERATION))
    )
    return later
