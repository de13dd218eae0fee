"""The concordance."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.concordance import grep
from honka.web.inputs import Line, Page, ShortText, Within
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
    page: Page = 1,
) -> Response:
    wanted: dict[str, Any] = {"line": line, "within": within, "poet": poet, "as_written": as_written}
    return form_page(
        request,
        "concordance.html",
        lambda: grep(q, **wanted, limit=_ROWS_A_PAGE, offset=(page - 1) * _ROWS_A_PAGE),
        asked=q,
        q=q,
        page=page,
        size=_ROWS_A_PAGE,
        **wanted,
    )
