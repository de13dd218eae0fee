"""Finding the sources of a batch of poems, with the recall and the ranker of a search."""

import numpy as np

from honka.engine import recall
from honka.engine.evidence import Text, explain
from honka.engine.matching import Column
from honka.engine.priors import lean_to_sources
from honka.engine.ranker import Ranker
from honka.engine.ranking import Scored, best_pairs
from honka.engine.review.pair import Direction
from honka.engine.scan.comparison import Comparison
from honka.engine.scan.findings import Finding, Findings, Memory
from honka.engine.scan.memory import score_what_is_new
from honka.engine.shelf import Shelf
from honka.engine.stanza import Stanzas
from honka.schema.poem import get_poems

# An anthology holds poems of the generation before it, so a smaller gap than this proves no order.
_GENERATION = 30


def scan_poems(shelf: Shelf, ranker: Ranker, comparison: Comparison, entries: list[int]) -> Findings:
    queries = shelf.stanzas(shelf.stanzas_in(sorted(entries)))
    queries = queries[~queries["variant"]]
    if not len(queries):
        return Findings([], [])
    candidates, floors = _candidates(shelf, queries, comparison)
    log_odds, packed = score_what_is_new(shelf, ranker, queries, candidates, queries["entry"], comparison.pk)
    best = best_pairs(shelf, ranker, queries, candidates, log_odds, comparison.top)
    likely = best.probability >= comparison.min_score
    found = _explained(shelf, Scored(*(column[likely] for column in best)))
    poems, first = np.unique(queries["entry"], return_index=True)
    years, lowest = queries["year"][first].tolist(), np.minimum.reduceat(floors, first).tolist()
    return Findings(found, list(map(Memory, poems.tolist(), years, lowest, packed.values())))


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
