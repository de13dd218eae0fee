"""Finding the sources of a batch of poems, with the recall and the ranker of a search."""

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.index.dates import order_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import Scored, best_pairs
from honka.engine.recall.candidates import Candidates
from honka.engine.recall.priors import source_prior
from honka.engine.recall.strength import strengths
from honka.scanning.comparison import Comparison
from honka.scanning.findings import Finding, Findings, ScannedText
from honka.scanning.score_cache import score_what_is_new
from honka.schema.poem import get_poems


def scan_poems(
    snapshot: IndexSnapshot, ranker: Ranker, comparison: Comparison, entries: list[int]
) -> Findings:
    queries = snapshot.windows(snapshot.windows_in(sorted(entries)))
    queries = queries[~queries["variant"]]
    if not len(queries):
        return Findings([], [])
    candidates, floors = _candidates(snapshot, queries, comparison)
    log_odds, packed = score_what_is_new(
        snapshot, ranker, queries, candidates, queries["entry"], comparison.pk
    )
    best = best_pairs(snapshot, ranker, queries, candidates, log_odds, comparison.top)
    likely = best.probability >= comparison.min_score
    found = _explained(snapshot, Scored(*(column[likely] for column in best)))
    poems, first = np.unique(queries["entry"], return_index=True)
    years, lowest = queries["latest"][first].tolist(), np.minimum.reduceat(floors, first).tolist()
    return Findings(found, list(map(ScannedText, poems.tolist(), years, lowest, packed.values())))


def _candidates(
    snapshot: IndexSnapshot, queries: Windows, comparison: Comparison
) -> tuple[Candidates, Column]:
    """Each query's strongest windows, and the strength of the weakest.

    All that tie for the last place are in, so that the order in which poems were loaded cannot matter.
    """
    count, corpora = comparison.candidates, comparison.sources or None
    found, floors = [], []
    for windows, strength in strengths(snapshot, queries, source_prior, corpora, count=count):
        floor = np.partition(strength, -count)[-count] if len(strength) >= count else -np.inf
        found.append(windows[strength >= floor if floor > -np.inf else strength > floor])
        floors.append(floor)
    rows = np.repeat(np.arange(len(queries)), list(map(len, found)))
    return Candidates(rows, np.concatenate(found)), np.array(floors)


def _explained(snapshot: IndexSnapshot, scored: Scored) -> list[Finding]:
    sides = scored.query["entry"].tolist(), scored.found["entry"].tolist()
    poems = get_poems(snapshot.db, {*sides[0], *sides[1]})
    texts = {pk: Text(poem.reading, poem) for pk, poem in poems.items()}
    evidence = explain(
        [texts[pk] for pk in sides[0]], [texts[pk] for pk in sides[1]], scored.query, scored.found
    )
    columns = (
        scored.found["work"].tolist(),
        scored.probability.tolist(),
        evidence,
        order_of(scored.query, scored.found),
    )
    return list(map(Finding, *([poems[pk] for pk in side] for side in sides), *columns)) if poems else []
