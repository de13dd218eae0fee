"""A search, from text to result."""

from collections.abc import Callable, Sequence

import numpy as np

from honka.engine import recall
from honka.engine.evidence import Text, explain
from honka.engine.fragments import poems_holding
from honka.engine.priors import lean_to_borrowers, lean_to_sources
from honka.engine.query import Query, parse_query
from honka.engine.ranker import current_ranker
from honka.engine.ranking import Scored, rank
from honka.engine.results import Borrowing, SearchResult
from honka.engine.shelf import Shelf
from honka.errors import HonkaError
from honka.schema.poem import get_poems, resolve_corpora

BY_TERMS = 250
BY_LINES = 30
BY_FAME = 20
MAX_TOP = 10_000
STARTER_NOTE = (
    "This searched only a starter set of the Hachidaishū: famous poems, transcribed from memory by a model. "
    "`honka fetch` loads the real text."
)

Method = Callable[[Shelf, Query, list[str] | None, int], Scored]
"""Ranks the poems of some corpora, or of all, for a query, and keeps so many."""


def search(
    shelf: Shelf,
    typed: str,
    top: int,
    within: Sequence[str] = (),
    kana: str | None = None,
    reverse: bool = False,
    method: Method | None = None,
) -> SearchResult:
    """The poems that the query may borrow from, or with `reverse` those that may borrow from it."""
    check_top(top)
    corpora, notes = searchable(shelf, within), notes_on(shelf)
    query = parse_query(shelf, typed, kana)
    if query.too_short:
        return poems_holding(shelf.db, query, corpora, top, notes)

    enough = top + len(query.own_groups)
    if method:
        scored = method(shelf, query, corpora, enough)
    else:
        found = candidates(shelf, query, corpora, top, lean_to_borrowers if reverse else lean_to_sources)
        scored = rank(shelf, current_ranker(), query.stanzas, found, enough, reverse)
    results = _explained(shelf, query, scored, top, reverse)
    if not results:
        raise HonkaError(
            "There is no poem to offer: the corpora searched hold only this poem and its copies. "
            "Leave out --in, or load more with `honka fetch`."
        )
    return SearchResult(typed, query.reading, results, query.poem, notes=notes)


def check_top(top: int) -> None:
    if not 1 <= top <= MAX_TOP:
        raise HonkaError(f"The number of results must be from 1 to {MAX_TOP:,}, not {top}.")


def notes_on(shelf: Shelf) -> tuple[str, ...]:
    return (STARTER_NOTE,) if any(corpus.origin == "starter" for corpus in shelf.corpora) else ()


def searchable(shelf: Shelf, within: Sequence[str]) -> list[str] | None:
    """The corpora with waka that these names stand for, or None for all."""
    if not shelf.corpora:
        raise HonkaError(
            "No waka are loaded. Run `honka fetch` for the Hachidaishū, or `honka ingest` for your own."
        )
    if not within:
        return None
    within = [within] if isinstance(within, str) else within
    named = resolve_corpora(shelf.db, within)
    corpora = [corpus.name for corpus in shelf.corpora if corpus.name in named]
    if not corpora:
        raise HonkaError(f"There are no waka in {', '.join(within)}. Name another corpus, or leave out --in.")
    return corpora


def candidates(
    shelf: Shelf, query: Query, corpora: list[str] | None, top: int, lean: recall.Lean
) -> recall.Candidates:
    """The n-gram index's candidates, joined with those that line ANN and the classics add."""
    stanzas = query.stanzas
    wanted = max(BY_TERMS, 2 * top + 20)
    found = recall.by_terms(shelf, stanzas, wanted, lean, corpora)
    found = recall.joined(found, recall.by_lines(shelf, query.reading, corpora), BY_LINES, len(stanzas))
    if lean is lean_to_sources:
        found = recall.joined(found, recall.by_fame(shelf, stanzas, lean, corpora), BY_FAME, len(stanzas))
    return filled_up(shelf, found, corpora, top + len(query.own_groups), len(stanzas))


def filled_up(
    shelf: Shelf, found: recall.Candidates, corpora: list[str] | None, poems: int, queries: int
) -> recall.Candidates:
    """With enough more to make so many poems if there are that many, since --top N gives N."""
    wanted = 2 * poems
    while len(np.unique(shelf.stanzas(found.stanza)["group"])) < poems:
        more = shelf.first_stanzas(corpora, wanted)
        found = recall.joined(found, more, len(more), queries)
        if len(np.unique(shelf.stanzas(more)["entry"])) < wanted:
            break
        wanted *= 2
    return found


def _explained(shelf: Shelf, query: Query, scored: Scored, top: int, reverse: bool) -> tuple[Borrowing, ...]:
    kept = np.flatnonzero(~np.isin(scored.found["group"], query.own_groups))[:top]
    entries = scored.found["entry"][kept].tolist()
    poem_of = get_poems(shelf.db, entries)
    poems = [poem_of[entry] for entry in entries]
    evidence = explain(
        [Text(query.reading, query.poem)] * len(poems),
        [Text(poem.reading, poem) for poem in poems],
        scored.query[kept],
        scored.found[kept],
        reverse,
    )
    return tuple(map(Borrowing, poems, scored.probability[kept].tolist(), evidence))
