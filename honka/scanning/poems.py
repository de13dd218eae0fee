"""Finding the sources of a batch of poems, with the recall and the ranker of a search."""

from collections.abc import Callable

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.explain.reasons import assessments
from honka.engine.index.dates import order_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import Scored, best_pairs
from honka.engine.rank.rivals import rival_candidates
from honka.engine.rank.shortlist import by_relation, with_answered, worth_keeping
from honka.engine.recall.candidates import Candidates, with_floors
from honka.engine.recall.request import Request
from honka.engine.recall.sources import budgets
from honka.scanning.comparison import TOP, Comparison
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
    shortlist, packed = shortlist_of(snapshot, ranker, comparison, queries, candidates, rival_candidates)
    shortlist = with_answered(snapshot, queries, shortlist, comparison.sources or None)
    found = findings_of(snapshot, ranker, comparison, shortlist)

    poems, first = np.unique(queries["entry"], return_index=True)
    years, lowest = queries["latest"][first].tolist(), np.minimum.reduceat(floors, first).tolist()
    return Findings(found, list(map(ScannedText, poems.tolist(), years, lowest, packed.values())))


def shortlist_of(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    comparison: Comparison,
    queries: Windows,
    candidates: Candidates,
    find_rivals: Callable[[IndexSnapshot, Windows], Candidates],
) -> tuple[Scored, dict[int, bytes]]:
    """Each text's best works, and its candidates packed for the table `scanned`."""
    remembered = candidates
    if comparison.sources:
        # Rivals come from all corpora. They are remembered too, so that the loss of one is noticed.
        codes = np.union1d(_codes(candidates), _codes(find_rivals(snapshot, queries)))
        remembered = Candidates(codes >> 32, codes & 0xFFFFFFFF)
    log_odds, packed = score_what_is_new(
        snapshot, ranker, queries, remembered, queries["entry"], comparison.pk
    )
    own = np.isin(_codes(remembered), _codes(candidates)) if comparison.sources else slice(None)
    candidates = Candidates(remembered.query[own], remembered.window[own])
    return best_pairs(
        snapshot, ranker, queries, candidates, log_odds[own], 2 * max(comparison.top, TOP)
    ), packed


def _codes(candidates: Candidates) -> Column:
    return candidates.query << 32 | candidates.window


def findings_of(
    snapshot: IndexSnapshot, ranker: Ranker, comparison: Comparison, shortlist: Scored
) -> list[Finding]:
    if not len(shortlist.found):
        return []
    scored, related = by_relation(snapshot, ranker, shortlist)
    kept = worth_keeping(scored, related, comparison.top, comparison.min_score)
    scored = scored.take(kept)
    sides = scored.query["entry"].tolist(), scored.found["entry"].tolist()
    poems = get_poems(snapshot.db, {*sides[0], *sides[1]})
    texts = {pk: Text(poem.reading, poem) for pk, poem in poems.items()}
    evidence = explain(
        snapshot, [texts[pk] for pk in sides[0]], [texts[pk] for pk in sides[1]], scored.query, scored.found
    )
    columns = (
        scored.found["work"].tolist(),
        scored.probability.tolist(),
        evidence,
        order_of(scored.query, scored.found),
        assessments(snapshot.db, related.take(kept)),
    )
    return list(map(Finding, *([poems[pk] for pk in side] for side in sides), *columns)) if poems else []
