"""Finding the sources of a batch of poems, with the recall and the ranker of a search."""

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.explain.reasons import assessments
from honka.engine.index.dates import order_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import Scored
from honka.engine.rank.relations import rival_candidates
from honka.engine.rank.rivals import RIVAL_CANDIDATES, RivalCandidates
from honka.engine.rank.shortlist import by_relation, shortlist_and_rivals, with_answered, worth_keeping
from honka.engine.recall.candidates import Candidates, candidates_in, strongest_by_source, united
from honka.engine.recall.request import Request
from honka.engine.recall.sources import budgets
from honka.engine.recall.strongest import Strongest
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
    request = Request(snapshot, queries, comparison.sources or None, for_scan=True)
    by_source = strongest_by_source(request, budgets("scan", comparison.candidates))
    candidates = united(*map(candidates_in, by_source.values()))
    shortlist, rivals, packed = shortlist_of(
        snapshot, ranker, comparison, queries, candidates, by_source["terms"]
    )
    shortlist = with_answered(snapshot, queries, shortlist, comparison.sources or None)
    found = findings_of(snapshot, ranker, comparison, shortlist, rivals)

    floors = np.column_stack([each.floors for each in by_source.values()])
    poems, first = np.unique(queries["entry"], return_index=True)
    years, lowest = queries["latest"][first].tolist(), np.minimum.reduceat(floors, first).tolist()
    return Findings(found, list(map(ScannedText, poems.tolist(), years, lowest, packed.values())))


def shortlist_of(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    comparison: Comparison,
    queries: Windows,
    candidates: Candidates,
    by_terms: Strongest,
) -> tuple[Scored, RivalCandidates, dict[int, bytes]]:
    """Each text's best works, its rivals, and both kinds of candidate packed for the table `scanned`."""
    rivals = (
        rival_candidates(snapshot, ranker, queries)
        if comparison.sources
        else candidates_in(by_terms.cut(RIVAL_CANDIDATES))
    )
    packed: dict[int, bytes] = {}

    def score(both: Candidates) -> Column:
        log_odds, remembered = score_what_is_new(
            snapshot, ranker, queries, both, queries["entry"], comparison.pk
        )
        packed.update(remembered)
        return log_odds

    top = 2 * max(comparison.top, TOP)
    return *shortlist_and_rivals(snapshot, ranker, queries, candidates, rivals, top, score), packed


def findings_of(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    comparison: Comparison,
    shortlist: Scored,
    rivals: RivalCandidates,
) -> list[Finding]:
    if not len(shortlist.found):
        return []
    scored, related = by_relation(snapshot, ranker, shortlist, rivals=rivals)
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
