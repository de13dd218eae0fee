"""Stage three: from the ranker's shortlist to pairs in the order of their probability of honkadori."""

from collections.abc import Callable

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.network import HONKA, NONE, RelationModel
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import Scored, aligned, best_pairs
from honka.engine.rank.relations import Related, relate
from honka.engine.rank.rivals import RivalCandidates
from honka.engine.rank.verse_ranker import VerseRanker, relate_verses, with_later_taste
from honka.engine.recall.candidates import Candidates, united

SHORTLIST = 30
"""The fewest works that a search hands to the model of relations."""


def shortlist_and_rivals(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    borrowers: Windows,
    candidates: Candidates,
    rivals: Candidates,
    top: int,
    score: Callable[[Candidates], Column],
) -> tuple[Scored, RivalCandidates]:
    """Each borrower's `top` works, and its rivals. Most of those are candidates too, and are scored once."""
    both = united(candidates, rivals)
    log_odds, codes = score(both), both.codes
    own, of_rivals = (log_odds[codes.searchsorted(each.codes)] for each in (candidates, rivals))
    shortlist = best_pairs(snapshot, ranker, borrowers, candidates, own, top)
    return shortlist, RivalCandidates(borrowers, rivals, of_rivals)


def by_relation(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    shortlist: Scored,
    reverse: bool = False,
    model: RelationModel | None = None,
    rivals: RivalCandidates | None = None,
) -> tuple[Scored, Related]:
    """The same pairs, by query and then likeliest first. With `reverse`, the queries are the sources."""
    query, found, _ = shortlist
    related = related_by(snapshot, ranker, *((found, query) if reverse else (query, found)), model, rivals)
    scores = related.probabilities[:, HONKA]
    order = np.lexsort((-scores, query["entry"]))
    return Scored(query, found, scores).take(order), related.take(order)


def related_by(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    borrowers: Windows,
    sources: Windows,
    model: RelationModel | None = None,
    rivals: RivalCandidates | None = None,
) -> Related:
    """Row by row, by the model that goes with the ranker."""
    pairs = aligned(borrowers, sources)
    if isinstance(ranker, VerseRanker):
        return relate_verses(snapshot, pairs, rivals)
    return with_later_taste(relate(snapshot, ranker, pairs, model, rivals), pairs)


def with_answered(
    snapshot: IndexSnapshot, queries: Windows, shortlist: Scored, corpora: list[str] | None
) -> Scored:
    """Add the poem that each reply answers, which may share few words with it."""
    replies = queries[queries["answers"] > 0]
    if not len(replies):
        return shortlist
    replies = replies[np.unique(replies["entry"], return_index=True)[1]]
    pks = snapshot.windows_in(np.unique(replies["answers"]).tolist())
    windows = snapshot.windows(pks)
    rows = windows["entry"].searchsorted(replies["answers"]).clip(max=len(windows) - 1)
    listed = set(zip(shortlist.query["entry"].tolist(), shortlist.found["work"].tolist(), strict=True))
    new = [
        row
        for row, (reply, answered) in enumerate(zip(replies, windows[rows], strict=True))
        if answered["entry"] == reply["answers"]
        and answered["work"] != reply["work"]
        and (reply["entry"], answered["work"]) not in listed
        and (corpora is None or snapshot.corpora[snapshot.corpus_of[pks[rows[row]]]].name in corpora)
    ]
    added = replies[new], windows[rows[new]], np.zeros(len(new))
    return Scored(*(np.concatenate(pair) for pair in zip(shortlist, added, strict=True)))


def worth_showing(is_variant: Column, top: int) -> Column:
    """One query's first `top` rows. A variant has a low score, and is given a place all the same."""
    shown = is_variant & (is_variant.cumsum() <= top // 3)
    return np.flatnonzero(shown | ((~shown).cumsum() <= top - shown.sum()))


def worth_keeping(scored: Scored, related: Related, top: int, min_score: float) -> Column:
    """For a scan: each query's `top` by score, and its `top` of any relation but honka and none."""
    queries, relation = scored.query["entry"], related.probabilities.argmax(1)
    kept = (_places(queries) < top) & (scored.probability >= min_score)
    strength = related.probabilities.max(1)
    others = np.flatnonzero((relation != HONKA) & (relation != NONE) & (strength >= min_score))
    others = others[np.lexsort((related.probabilities[others, NONE], queries[others]))]
    kept[others[_places(queries[others]) < top]] = True
    return np.flatnonzero(kept)


def _places(ascending: Column) -> Column:
    """Each value's place among its equals, from 0."""
    places: Column = np.arange(len(ascending)) - ascending.searchsorted(ascending)
    return places
