"""Searches, readings and the concordance."""

from typing import Annotated

from fastapi import APIRouter, Query

import honka
from honka.api.compare import compare_texts
from honka.api.concordance import Concordance
from honka.engine.methods import DEFAULT, METHODS
from honka.text.reading import Form
from honka.web.endpoints import shapes
from honka.web.inputs import (
    Kana,
    Line,
    Offset,
    PassageText,
    PoemText,
    ProseText,
    ShortText,
    Span,
    Top,
    TopOrLikely,
    Within,
)

router = APIRouter(tags=["search"])


@router.get("/search", response_model=shapes.Search)
def search(
    q: PoemText,
    within: Within,
    top: Top = 10,
    kana: Kana = None,
    method: Annotated[
        ShortText, Query(description=f"One of {', '.join(METHODS)}. The last five need training.")
    ] = DEFAULT,
) -> object:
    """The likely honka of a poem."""
    return honka.search(q, top=top, within=within, method=method, kana=kana).as_dict()


@router.get("/borrowers", response_model=shapes.Search)
def borrowers(q: PoemText, within: Within, top: Top = 10, kana: Kana = None) -> object:
    """The later poems that take from this one."""
    return honka.borrowers(q, top=top, within=within, kana=kana).as_dict()


@router.get("/compare", response_model=shapes.Compared)
def compare(borrower: PoemText, source: PoemText) -> object:
    """How any two poems are related, and why. It needs no scan."""
    return compare_texts(borrower, source).as_dict()


@router.get("/quotes", response_model=shapes.Quotes)
def quotes(q: PassageText, within: Within, top: TopOrLikely = None) -> object:
    """The poems that a passage of prose most likely quotes."""
    return honka.quotes(q, top=top, within=within).as_dict()


@router.get("/similar", response_model=shapes.Similar)
def similar(q: PoemText, within: Within, top: Top = 10) -> object:
    """The poems nearest in meaning to a poem or a sentence of modern Japanese."""
    nearest = honka.similar(q, top, within)
    return {"query": q, "results": [shapes.poem_of(n.poem) | {"score": round(n.score, 4)} for n in nearest]}


@router.get("/grep")
def grep(
    q: Annotated[ShortText, Query(description="A phrase. ? stands for one kana and * for any run.")],
    within: Within,
    line: Line = None,
    poet: ShortText = "",
    as_written: bool = False,
    lemma: Annotated[bool, Query(description="Take q and near as words, and find all their forms.")] = False,
    near: Annotated[ShortText, Query(description="A second phrase, which must stand near.")] = "",
    distance: Span = 5,
    word: Annotated[ShortText, Query(description="Only this one of the groups.")] = "",
    top: Top = 50,
    offset: Offset = 0,
) -> Concordance:
    """Every place that holds a phrase. Kanji find their word in any spelling, and kana their sound."""
    return honka.grep(
        q,
        line=line,
        within=within,
        poet=poet,
        as_written=as_written,
        limit=top,
        offset=offset,
        lemma=lemma,
        near=near,
        distance=distance,
        word=word,
    )


@router.get("/read", response_model=shapes.Reading)
def read(q: ProseText, form: Form = "waka", kana: Kana = None) -> object:
    """The reading and lines of a text."""
    return shapes.reading_of(honka.read(q, form, kana))
