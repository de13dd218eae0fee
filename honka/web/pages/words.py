"""Word statistics."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api import words
from honka.text.words.headwords import PARTS_OF_SPEECH
from honka.web import word_plot
from honka.web.inputs import Counted, ShortText, Span
from honka.web.pages.rendering import form_page

router = APIRouter()
_ROWS = 100
_PERIOD = 50
_COMMON = {"part": "words", "parts_of_speech": PARTS_OF_SPEECH, "layout": word_plot}


@router.get("/words")
def frequency_page(
    request: Request, counted: Counted, q: ShortText = "", by: words.Grouping = "anthology"
) -> Response:
    def ask() -> object:
        found = words.word_frequency(q, by=by, top=_ROWS if by in ("poet", "book") else None, **counted)
        return found, word_plot.plot(found.rows, _PERIOD if by == "period" else 0)

    return form_page(request, "word_frequency.html", ask, asked=q, q=q, by=by, counted=counted, **_COMMON)


@router.get("/words/collocates")
def collocates_page(request: Request, counted: Counted, q: ShortText = "", span: Span = 5) -> Response:
    def ask() -> object:
        return words.collocates(q, span=span, top=_ROWS // 2, **counted)

    return form_page(request, "collocates.html", ask, asked=q, q=q, span=span, counted=counted, **_COMMON)


@router.get("/words/keywords")
def keywords_page(
    request: Request,
    counted: Counted,
    against: ShortText = "",
    against_poet: ShortText = "",
    avoided: bool = False,
) -> Response:
    def ask() -> object:
        others = [against] if against else []
        return words.keywords(
            against=others, against_poet=against_poet, avoided=avoided, top=_ROWS // 2, **counted
        )

    compared = {"against": against, "against_poet": against_poet, "avoided": avoided}
    asked = any(value for name, value in counted.items() if name not in ("form", "pos"))
    return form_page(request, "keywords.html", ask, asked=asked, counted=counted, **compared, **_COMMON)


@router.get("/words/list")
def word_list_page(request: Request, counted: Counted) -> Response:
    def ask() -> object:
        return words.word_list(top=_ROWS, **counted)

    return form_page(request, "word_list.html", ask, asked=True, counted=counted, **_COMMON)
