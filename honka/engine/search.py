"""A search, from text to result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import repeat

import numpy as np

from honka.engine.explain.evidence import Text, explain
from honka.engine.explain.reasons import assessments
from honka.engine.fragments import poems_holding
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.own_models import OutdatedModelError
from honka.engine.query import Query, all_windows, parse_query
from honka.engine.rank.network import VARIANT
from honka.engine.rank.ranker import Ranker, current_ranker
from honka.engine.rank.ranking import Scored, log_odds_of, rank
from honka.engine.rank.relations import Related, rival_candidates
from honka.engine.rank.rivals import RivalCandidates
from honka.engine.rank.shortlist import (
    SHORTLIST,
    by_relation,
    shortlist_and_rivals,
    with_answered,
    worth_showing,
)
from honka.engine.rank.verse_ranker import verse_ranker
from honka.engine.recall.candidates import recall
from honka.engine.recall.priors import borrower_prior, source_prior
from honka.engine.recall.verse_borrowers import verse_corpora
from honka.engine.results import Borrowing, SearchResult
from honka.engine.verse_search import sources_of_verse, verses_taking_from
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
    of_verses = verses_within(snapshot, within) if reverse and not method else []
    if not of_verses:
        corpora = searchable(snapshot, within)
        return _ranked(snapshot, parse_query(snapshot, typed, kana), top, corpora, reverse, method)
    return _poems_and_verses(snapshot, parse_query(snapshot, typed, kana), top, within, of_verses)


def _ranked(
    snapshot: IndexSnapshot,
    query: Query,
    top: int,
    corpora: list[str] | None,
    reverse: bool,
    method: Method | None,
) -> SearchResult:
    notes = notes_on(snapshot)
    if query.too_short:
        return poems_holding(snapshot.db, query, corpora, top, notes)

    enough = top + len(query.own_works)
    if method:
        try:
            scored = method(snapshot, query, corpora, enough)
            return _explained(snapshot, query, _others(query, scored).take(slice(top)), None, reverse, notes)
        except OutdatedModelError as error:
            notes += (Message("models.default_instead", fault=error),)

    if query.is_verse and not reverse:
        notes += () if query.poem else (Message("search.taken_as_verse"),)
        shortlist = sources_of_verse(snapshot, query.windows, corpora, max(enough, SHORTLIST))
        return _assessed(snapshot, verse_ranker(), query, _others(query, shortlist), top, reverse, notes)
    ranker = current_ranker(snapshot.db)
    windows, places = query.windows, max(enough, SHORTLIST)
    candidates = recall(
        snapshot, windows, query.reading, corpora, enough, borrower_prior if reverse else source_prior
    )
    if reverse:
        shortlist, rivals = rank(snapshot, ranker, windows, candidates, places, reverse), None
    else:
        score = partial(log_odds_of, snapshot, ranker, windows)
        shortlist, rivals = shortlist_and_rivals(
            snapshot, ranker, windows, candidates, rival_candidates(snapshot, ranker, windows), places, score
        )
    shortlist = _others(query, with_answered(snapshot, windows, shortlist, corpora))
    return _assessed(snapshot, ranker, query, shortlist, top, reverse, notes + ranker.notes, rivals)


def _poems_and_verses(
    snapshot: IndexSnapshot, query: Query, top: int, within: Sequence[str], of_verses: list[str]
) -> SearchResult:
    """The waka and the verses that may borrow from the query, in one list."""
    if query.too_short:
        return _ranked(snapshot, query, top, searchable(snapshot, within), True, None)
    found = []
    with suppress(NoCandidatesError):
        found.append(_ranked(snapshot, query, top, searchable(snapshot, within), True, None))
    with suppress(NoCandidatesError):
        shortlist = verses_taking_from(snapshot, all_windows(snapshot, query), of_verses, top + 1)
        found.append(
            _assessed(
                snapshot, verse_ranker(), query, _others(query, shortlist), top, True, notes_on(snapshot)
            )
        )
    if not found:
        raise NoCandidatesError("search.no_candidates")
    results = sorted((each for part in found for each in part.results), key=lambda each: -each.score)
    shown = worth_showing(np.array([each.relation == "variant" for each in results]), top)
    return replace(found[0], results=tuple(results[row] for row in shown))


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
    named = resolve_corpora(snapshot.db, within)
    corpora = [corpus.name for corpus in snapshot.corpora if corpus.name in named]
    if not corpora:
        raise NoCandidatesError("search.no_waka_within", corpora=within)
    return corpora


def verses_within(snapshot: IndexSnapshot, within: Sequence[str]) -> list[str]:
    """The corpora with verses that these names stand for, or all of them."""
    loaded = verse_corpora(snapshot.db).names
    if not within or not loaded:
        return loaded
    named = resolve_corpora(snapshot.db, within)
    return [corpus for corpus in loaded if corpus in named]


def _assessed(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    query: Query,
    shortlist: Scored,
    top: int,
    reverse: bool,
    notes: tuple[str, ...],
    rivals: RivalCandidates | None = None,
) -> SearchResult:
    scored, related = by_relation(snapshot, ranker, shortlist, reverse, rivals=rivals)
    shown = worth_showing(related.probabilities.argmax(1) == VARIANT, top)
    return _explained(snapshot, query, scored.take(shown), related.take(shown), reverse, notes)


def _others(query: Query, scored: Scored) -> Scored:
    others = scored.take(~np.isin(scored.found["work"], query.own_works))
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
        snapshot,
        [Text(query.reading, query.poem, query.is_verse)] * len(poems),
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
        form="verse" if query.is_verse else "waka",
    )
