"""Finding the poems that prose quotes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from honka.api.batches import in_batches, prepare_to_read
from honka.api.outside_note import with_outside_sources
from honka.api.session import searching, session
from honka.arguments import as_list, check_min_score
from honka.engine.explain.evidence import Text
from honka.engine.index.passage import Passage
from honka.engine.quotes import LIKELY, Found, can_quote, find_quotations, parse_passage
from honka.engine.results import SearchResult
from honka.engine.search import check_top, notes_on, searchable
from honka.errors import HonkaError, each, only
from honka.message import Message
from honka.schema.poem import get_poems, resolve_corpora

_LEAST = 10
_PASSAGES = "SELECT pk FROM entry WHERE corpus = ANY(%s) AND form = 'prose' ORDER BY corpus, position"


def quotes(
    passage: str, *, top: int | None = None, within: str | Sequence[str] = (), min_score: float | None = None
) -> SearchResult:
    """The poems that a passage most likely quotes, best first. Give its text or its id.

    Without `top`, that is every likely poem, and at least ten however low they score. The answer's
    `quotations` has each likely quotation in the order of the text. `min_score` drops weaker results.
    """
    return only(quotes_many([passage], top=top, within=within, min_score=min_score))


def quotes_many(
    passages: Iterable[str],
    *,
    top: int | None = None,
    within: str | Sequence[str] = (),
    min_score: float | None = None,
) -> Iterator[SearchResult | HonkaError]:
    """`quotes` for each passage, with an error in place of a bad one."""
    passages = as_list(passages)
    check_top(least := _LEAST if top is None else top)
    check_min_score(min_score)
    with searching() as snapshot:
        corpora, notes = searchable(snapshot, within), notes_on(snapshot)
        prepare_to_read(snapshot.db, len(passages))

    def answer(batch: Sequence[str]) -> list[SearchResult | HonkaError]:
        with searching() as snapshot:
            texts = list(each(partial(parse_passage, snapshot.db), batch))
            readable = [text for text in texts if isinstance(text, Text) and can_quote(text)]
            found = iter(find_quotations(snapshot, readable, corpora, least, min_score))

        def result(typed: str, text: Text) -> SearchResult:
            if not can_quote(text):
                nothing = Found(Passage(text.reading), [], [])
                return _answer(typed, text, nothing, top, (*notes, Message("quotes.too_short")))
            ranked = _answer(typed, text, next(found), top, notes)
            if not text.poem:
                return ranked
            with session() as db:
                return with_outside_sources(db, ranked)

        return [
            result(typed, text) if isinstance(text, Text) else text
            for typed, text in zip(batch, texts, strict=True)
        ]

    return in_batches(answer, passages, "Finding quotations")


def quotes_in(
    corpus: str, *, top: int | None = None, within: str | Sequence[str] = (), min_score: float = LIKELY
) -> Iterator[SearchResult]:
    """The passages of a loaded prose corpus that likely quote a poem, in their order."""
    check_top(least := _LEAST if top is None else top)
    check_min_score(min_score)
    with searching() as snapshot:
        corpora, notes = searchable(snapshot, within), notes_on(snapshot)
        pks = [pk for (pk,) in snapshot.db.execute(_PASSAGES, [resolve_corpora(snapshot.db, [corpus])])]
    if not pks:
        raise HonkaError("quotes.no_prose", corpus=corpus)

    def answer(batch: Sequence[int]) -> list[SearchResult | None]:
        with searching() as snapshot:
            stored = get_poems(snapshot.db, batch)
            passages = [stored[pk] for pk in batch if pk in stored]
            found = find_quotations(
                snapshot, [Text(p.reading, p) for p in passages], corpora, least, min_score
            )
        return [
            _answer(passage.id, Text(passage.reading, passage), each, top, notes) if each.results else None
            for passage, each in zip(passages, found, strict=True)
        ]

    return filter(None, in_batches(answer, pks, "Finding quotations"))


def _answer(typed: str, text: Text, found: Found, top: int | None, notes: tuple[str, ...]) -> SearchResult:
    if found.passage.own_spans:
        notes += (Message("quotes.own_poems", tale=found.passage.tale),)
    if top and len(found.results) > top:
        notes += (Message("quotes.more_quotations", top=top, count=len(found.results)),)
    results, quotations = tuple(found.results[:top]), tuple(found.quotations)
    return SearchResult(
        typed, text.reading, results, text.poem, notes=notes, sought="quotations", quotations=quotations
    )
