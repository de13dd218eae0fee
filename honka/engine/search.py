"""A search, from text to result."""

from collections.abc import Callable, Sequence
from itertools import repeat

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.explain.reasons import assessments
from honka.engine.fragments import poems_holding
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.own_models import OutdatedModelError
from honka.engine.query import Query, parse_query
from honka.engine.rank.ranker import current_ranker
from honka.engine.rank.ranking import Scored, rank
from honka.engine.rank.relations import Related
from honka.engine.rank.shortlist import SHORTLIST, by_relation, with_answered, worth_showing
from honka.engine.recall.candidates import recall
from honka.engine.recall.priors import borrower_prior, source_prior
from honka.engine.results import Borrowing, SearchResult
from honka.errors import HonkaError, NoCandidatesError
from honka.message import Message
from honka.schema.poem import get_poems, resolve_corpora

MAX_TOP = 10_000

Method = Callable[[IndexSnapshot, Query, list[str] | None, int], Scored]
"""Ranks the poems of some corpora, or of all, for a query, and keeps the given number."""


def search(
    snapshot: IndexSnapshot,
    typed: str,
    top: int,
    within: Sequence[str] = (),
    kana: str | None = None,
    reverse: bool = False,
    method: Method | None = None,
) -> SearchResult:
    """The poems that the query may borrow from, or with `reverse` those that may borrow from it."""
    check_top(top)
    corpora, notes = searchable(snapshot, within), notes_on(snapshot)
    query = parse_query(snapshot, typed, kana)
    if query.too_short:
        return poems_holding(snapshot.db, query, corpora, top, notes)

    enough = top + len(query.own_works)
    if method:
        try:
            scored = method(snapshot, query, corpora, enough)
            return _explained(snapshot, query, _others(query, scored).take(slice(top)), None, reverse, notes)
        except OutdatedModelError as error:
            notes += (Message("models.default_instead", fault=error),)

    ranker = current_ranker(snapshot.db)
    prior = borrower_prior if reverse else source_prior
    candidates = recall(snapshot, query.windows, query.reading, corpora, enough, prior)
    shortlist = rank(snapshot, ranker, query.windows, candidates, max(enough, SHORTLIST), reverse)
    shortlist = _others(query, with_answered(snapshot, query.windows, shortlist, corpora))
    scored, related = by_relation(snapshot, ranker, shortlist, reverse)
    shown = worth_showing(related, top)
    return _explained(snapshot, query, scored.take(shown), related.take(shown), reverse, notes + ranker.notes)


def check_top(top: int) -> None:
    if not 1 <= top <= MAX_TOP:
        raise HonkaError("search.bad_top", limit=MAX_TOP, top=top)


def notes_on(snapshot: IndexSnapshot) -> tuple[str, ...]:
    return (
        (Message("search.starter_set"),)
        if any(corpus.origin == "starter" for corpus in snapshot.corpora)
        else ()
    )


def searchable(snapshot: IndexSnapshot, within: Sequence[str]) -> list[str] | None:
    """The corpora with waka that these names stand for, or None for all."""
    if not snapshot.corpora:
        raise NoCandidatesError("search.no_waka")
    if not within:
        return None
    within = [within] if isinstance(within, str) else within
    named = resolve_corpora(snapshot.db, within)
    corpora = [corpus.name for corpus in snapshot.corpora if corpus.name in named]
    if not corpora:
        raise NoCandidatesError("search.no_waka_within", corpora=within)
    return corpora


def _others(query: Query, scored: Scored) -> Scored:
    others = scored.take(np.flatnonzero(~np.isin(scored.found["work"], query.own_works)))
    if not len(others.found):
        raise NoCandidatesError("search.no_candidates")
    return others


def _explained(
    snapshot: IndexSnapshot,
    query: Query,
    scored: Scored,
    related: Related | None,
    reverse: bool,
    notes: tuple[str, ...],
) -> SearchResult:
    entries = scored.found["entry"].tolist()
    poem_of = get_poems(snapshot.db, entries)
    poems = [poem_of[entry] for entry in entries]
    evidence = explain(
        [Text(query.reading, query.poem)] * len(poems),
        [Text(poem.reading, poem) for poem in poems],
        scored.query,
        scored.found,
        reverse,
    )
    assessed = assessments(snapshot.db, related) if related else repeat(None)
    results = tuple(map(Borrowing, poems, scored.probability.tolist(), evidence, assessed))
    return SearchResult(
        query.typed,
        query.reading,
        results,
        query.poem,
        notes=notes,
        sought="borrowers" if reverse else "honka",
    )
