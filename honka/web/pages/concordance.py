"""The concordance."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.concordance import grep
from honka.tables.writing.formats import check_length
from honka.web.inputs import Line, Page, ShortText, Span, Within
from honka.web.pages.downloads import MOST_ROWS, Export, download_list
from honka.web.pages.rendering import form_page

router = APIRouter()
_ROWS_A_PAGE = 50


@router.get("/concordance")
def concordance_page(
    request: Request,
    within: Within,
    q: ShortText = "",
    line: Line = None,
    poet: ShortText = "",
    as_written: bool = False,
    lemma: bool = False,
    near: ShortText = "",
    distance: Span = 5,
    word: ShortText = "",
    page: Page = 1,
    export: Export = None,
) -> Response:
    wanted: dict[str, Any] = {"line": line, "within": within, "poet": poet, "as_written": as_written}
    wanted |= {"lemma": lemma, "near": near, "distance": distance, "word": word}

    def save(file_format: str) -> Response:
        found = grep(q, **wanted, limit=MOST_ROWS)
        check_length(found.total, file_format, MOST_ROWS)
        return download_list(request, found, file_format)

    return form_page(
        request,
        "concordance.html",
        lambda: grep(q, **wanted, limit=_ROWS_A_PAGE, offset=(page - 1) * _ROWS_A_PAGE, grouped=True),
        asked=q,
        export=export,
        save=save,
        q=q,
        page=page,
        size=_ROWS_A_PAGE,
        **wanted,
    )
