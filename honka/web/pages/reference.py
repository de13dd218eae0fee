"""The list of corpora, and the API's documentation."""

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from honka.web.pages.rendering import page

router = APIRouter()


@router.get("/corpora")
def corpora_page(request: Request) -> Response:
    return page(request, "corpora.html")


@router.get("/docs")
def api_page(request: Request) -> Response:
    return page(request, "api.html", spec=request.app.openapi())


@router.get("/favicon.ico")
def icon() -> Response:
    """A browser that shows JSON has no page to name the icon, and asks here."""
    return RedirectResponse("/static/icon.svg")
