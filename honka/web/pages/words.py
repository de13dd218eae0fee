"""Word statistics."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api import words
from honka.text.words.headwords import PARTS_OF_SPEECH
from honka.web import word_plot
from honka.web.inputs import Counted, ShortText, Span
from honka.web.pages.downloads import MOST_ROWS, Export, download_list
from honka.web.pages.rendering import form_page

router = APIRouter()
_ROWS = 100


@router.get("/words")
def frequency_page(
    request: Request,
    counted: Counted,
    q: ShortText = "",
    by: words.Grouping = "anthology",
    export: Export = None,
) -> Response:
    count = partial(words.word_frequency, q, by=by)
    return _page(request, "word_frequency.html", count, counted, export, asked=q, q=q, by=by)


@router.get("/words/collocates")
def collocates_page(
    request: Request, counted: Counted, q: ShortText = "", span: Span = 5, export: Export = None
) -> Response:
    count = partial(words.collocates, q, span=span)
    return _page(request, "collocates.html", count, counted, export, asked=q, q=q, span=span)


@router.get("/words/keywords")
def keywords_page(
    request: Request,
    counted: Counted,
    against: ShortText = "",
    against_poet: ShortText = "",
    avoided: bool = False,
    export: Export = None,
) -> Response:
    compared: dict[str, Any] = {"against": against or (), "against_poet": against_poet, "avoided": avoided}
    asked = any(value for name, value in counted.items() if name not in ("form", "pos"))
    return _page(
        request,
        "keywords.html",
        partial(words.keywords, **compared),
        counted,
        export,
        asked=asked,
        **compared,
    )


@router.get("/words/list")
def word_list_page(request: Request, counted: Counted, export: Export = None) -> Response:
    return _page(request, "word_list.html", words.word_list, counted, export, asked=True)


def _page(
    request: Request,
    template: str,
    count: Callable[..., words.Statistics[Any]],
    counted: Counted,
    export: Export,
    **values: Any,
) -> Response:
    return form_page(
        request,
        template,
        lambda: count(top=_ROWS, **counted),
        export=export,
        save=lambda file_format: download_list(request, count(top=MOST_ROWS, **counted), file_format),
        counted=counted,
        part="words",
        parts_of_speech=PARTS_OF_SPEECH,
        layout=word_plot,
        **values,
    )
