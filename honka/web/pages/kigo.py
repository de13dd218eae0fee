"""The list of kigo."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.haiku import haiku_are_ready, list_kigo
from honka.haiku.kigo import Kigo
from honka.haiku.kigo_sheet import kigo_sheet
from honka.web.endpoints.haiku import require_haiku
from honka.web.inputs import Page, ShortText
from honka.web.pages.downloads import Export, download
from honka.web.pages.rendering import form_page

router = APIRouter()

_ON_A_PAGE = 200


@router.get("/haiku/kigo")
def kigo_page(
    request: Request,
    q: ShortText = "",
    season: ShortText = "",
    category: ShortText = "",
    page: Page = 1,
    export: Export = None,
) -> Response:
    def ask() -> list[Kigo]:
        require_haiku()
        return list_kigo(q, season or None, category or None)

    if export:
        return download(request, kigo_sheet(ask()), export)
    ready = haiku_are_ready()
    asked: dict[str, Any] = {"q": q, "season": season, "category": category}
    return form_page(
        request, "kigo.html", ask, asked=ready, ready=ready, number=page, size=_ON_A_PAGE, **asked
    )
