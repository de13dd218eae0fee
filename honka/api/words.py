"""Word statistics: how often a word occurs, what it occurs with, and which words set some poems apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypeVar, get_args

from honka.api.session import with_words
from honka.api.word_queries import Texts, check_page, checked_pos, chosen_texts, typed_word
from honka.errors import HonkaError
from honka.message import Message
from honka.schema.poem import get_poem
from honka.schema.statements import Connection, statements_beside
from honka.schema.words import StoredWord, stored_words
from honka.text.reading import Form

_SQL = statements_beside(__file__)
Grouping = Literal["anthology", "poet", "book", "theme", "period"]
Corpora = str | Sequence[str]
T = TypeVar("T")
WIDEST_SPAN = 50


@dataclass(frozen=True, slots=True)
class WordCount:
    lemma: str
    kana: str
    pos: str
    count: int
    tagged: int
    """How much of `count` rests on a source's tags. The rest is honka's own reading."""
    per_10k: float
    """For every 10,000 words."""


@dataclass(frozen=True, slots=True)
class Frequency:
    name: str | None
    """Of the anthology, poet, book, theme or period. None where that is not recorded."""
    year: int | None
    """Of the anthology, or the first of the period."""
    count: int
    tagged: int
    per_10k: float
    poems: int
    """How many texts hold the word."""
    all_poems: int
    words: int


@dataclass(frozen=True, slots=True)
class Collocate:
    lemma: str
    kana: str
    pos: str
    count: int
    """How often it is near the word."""
    tagged: int
    overall: int
    log_likelihood: float
    mi: float
    """Pointwise mutual information, in bits."""


@dataclass(frozen=True, slots=True)
class Keyword(WordCount):
    other_count: int
    other_tagged: int
    other_per_10k: float
    log_likelihood: float
    log_ratio: float
    """The binary logarithm of how many times as common it is."""


@dataclass(frozen=True, slots=True)
class Statistics(Generic[T]):
    """Iterate over it for its rows."""

    rows: tuple[T, ...]
    form: Form
    """The kind of text that was counted."""
    words: tuple[WordCount, ...] = ()
    """The words that the query stood for, in those texts."""
    notes: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[T]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def words(id: str) -> list[StoredWord]:
    """The words of a stored text."""
    with with_words() as db:
        pk = get_poem(db, id).pk
        return stored_words(db, [pk]).get(pk, [])


def word_frequency(
    word: str,
    *,
    by: Grouping = "anthology",
    within: Corpora = (),
    poet: str | None = None,
    book: str | None = None,
    years: str | None = None,
    form: Form | None = None,
    pos: str | None = None,
    top: int | None = None,
) -> Statistics[Frequency]:
    """How often a word occurs, in any form or spelling, by anthology, poet, book, theme or period.

    `years` is a span such as 1200-1249. `form` is waka, unless those texts are all haiku or prose.
    """
    if by not in get_args(Grouping):
        raise HonkaError("words.bad_grouping", choices=get_args(Grouping))
    check_page(top)
    values = typed_word(word) | {"by": by, "pos": checked_pos(pos), "top": top}
    with with_words() as db:
        texts = chosen_texts(db, within, poet, book, years, form)
        named = _named(db, values, texts, once=by in ("poet", "period"))
        return _statistics(db, "frequency", Frequency, values, texts, named)


def word_list(
    *,
    within: Corpora = (),
    poet: str | None = None,
    book: str | None = None,
    years: str | None = None,
    form: Form | None = None,
    pos: str | None = None,
    top: int | None = 50,
) -> Statistics[WordCount]:
    """The commonest content words, or those of one part of speech, or with `pos="all"` of any."""
    check_page(top)
    values: dict[str, object] = {"pos": checked_pos(pos), "top": top}
    with with_words() as db:
        return _statistics(db, "list", WordCount, values, chosen_texts(db, within, poet, book, years, form))


def collocates(
    word: str,
    *,
    span: int = 5,
    within: Corpora = (),
    poet: str | None = None,
    book: str | None = None,
    years: str | None = None,
    form: Form | None = None,
    pos: str | None = None,
    top: int | None = 30,
) -> Statistics[Collocate]:
    """The words that stand within `span` words of this one more often than chance has it, strongest first."""
    if not 0 < span <= WIDEST_SPAN:
        raise HonkaError("words.bad_distance", most=WIDEST_SPAN)
    check_page(top)
    values = typed_word(word) | {"span": span, "pos": checked_pos(pos), "top": top}
    with with_words() as db:
        texts = chosen_texts(db, within, poet, book, years, form)
        named = _named(db, values | {"pos": None}, texts, once=True)
        return _statistics(db, "collocates", Collocate, values, texts, named)


def keywords(
    *,
    within: Corpora = (),
    poet: str | None = None,
    book: str | None = None,
    years: str | None = None,
    against: Corpora = (),
    against_poet: str | None = None,
    form: Form | None = None,
    pos: str | None = None,
    avoided: bool = False,
    top: int | None = 30,
) -> Statistics[Keyword]:
    """The words that set some poems apart from all others, or from those of `against` or `against_poet`.

    With `avoided`, the words that they use least by comparison.
    """
    if not (within or poet or book or years):
        raise HonkaError("words.nothing_to_set_apart")
    check_page(top)
    values: dict[str, object] = {"pos": checked_pos(pos), "avoided": avoided, "top": top}
    with with_words() as db:
        texts = chosen_texts(db, within, poet, book, years, form)
        others = chosen_texts(db, against, against_poet, form=form if against else texts.form)
        values["others"] = others.pks
        found = _statistics(db, "keywords", Keyword, values, texts)
        return found if found.rows else replace(found, notes=(Message("words.nothing_to_compare"),))


def _named(db: Connection, values: dict[str, object], texts: Texts, once: bool) -> tuple[WordCount, ...]:
    rows = db.execute(_SQL["named"], values | {"texts": texts.pks, "once": once}, prepare=False)
    return tuple(WordCount(*row) for row in rows)


def _statistics(
    db: Connection,
    statement: str,
    row: type[T],
    values: dict[str, object],
    texts: Texts,
    named: tuple[WordCount, ...] | None = None,
) -> Statistics[T]:
    if named == ():
        return Statistics((), texts.form, notes=(Message("words.not_found"), *texts.notes))
    rows = db.execute(_SQL[statement], values | {"texts": texts.pks}, prepare=False).fetchall()
    counts = [(each.count, each.tagged) for each in named] if named else [each[3:5] for each in rows]
    count, tagged = (sum(each[at] for each in counts) for at in (0, 1))
    basis = (Message("words.basis", count=count, tagged=tagged, read=count - tagged),) if count else ()
    return Statistics(tuple(row(*each) for each in rows), texts.form, named or (), (*basis, *texts.notes))
