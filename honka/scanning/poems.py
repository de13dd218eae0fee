"""Finding the sources of a batch of poems, with the recall and the ranker of a search."""

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.index.dates import order_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import Scored, best_pairs
from honka.engine.recall.candidates import with_floors
from honka.engine.recall.request import Request
from honka.engine.recall.sources import budgets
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
    request = Request(snapshot, queries, comparison.sources or None, exact=True)
    candidates, floors = with_floors(request, budgets("scan", comparison.candidates))
    log_odds, packed = score_what_is_new(
        snapshot, ranker, queries, candidates, queries["entry"], comparison.pk
    )
    best = best_pairs(snapshot, ranker, queries, candidates, log_odds, comparison.top)
    likely = best.probability >= comparison.min_score
    found = _explained(snapshot, Scored(*(column[likely] for column in best)))
    poems, first = np.unique(queries["entry"], return_index=True)
    years, lowest = queries["latest"][first].tolist(), np.minimum.reduceat(floors, first).tolist()
    return Findings(found, list(map(ScannedText, poems.tolist(), years, lowest, packed.values())))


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
