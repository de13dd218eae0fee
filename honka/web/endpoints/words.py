"""Word statistics."""

from typing import Annotated

from fastapi import APIRouter, Query

from honka.api import words
from honka.web.inputs import Counted, Name, ShortText, Span

router = APIRouter(prefix="/words", tags=["words"])
Word = Annotated[ShortText, Query(description="One word, in any spelling. Ruby picks a reading: 音《ね》.")]
Rows = Annotated[int, Query(ge=1, le=10_000, description="How many rows to give.")]


@router.get("/frequency")
def word_frequency(
    q: Word, counted: Counted, by: words.Grouping = "anthology", top: Rows = 1000
) -> words.Statistics[words.Frequency]:
    """How often a word occurs in each anthology, poet, book, theme or period."""
    return words.word_frequency(q, by=by, top=top, **counted)


@router.get("/list")
def word_list(counted: Counted, top: Rows = 50) -> words.Statistics[words.WordCount]:
    """The commonest words."""
    return words.word_list(top=top, **counted)


@router.get("/collocates")
def collocates(
    q: Word, counted: Counted, span: Span = 5, top: Rows = 30
) -> words.Statistics[words.Collocate]:
    """The words that stand near a word more often than chance has it."""
    return words.collocates(q, span=span, top=top, **counted)


@router.get("/keywords")
def keywords(
    counted: Counted,
    against: Annotated[list[Name], Query(max_length=50, default_factory=list)],
    against_poet: ShortText = "",
    avoided: bool = False,
    top: Rows = 30,
) -> words.Statistics[words.Keyword]:
    """The words that set a poet, an anthology, a book or a period apart."""
    return words.keywords(against=against, against_poet=against_poet, avoided=avoided, top=top, **counted)


@router.get("/of")
def words_of(id: ShortText) -> list[dict[str, str | bool | int]]:
    """The words of a stored text, with their lemmas."""
    return [word._asdict() for word in words.words(id)]
