"""Searching for a poem's honka, for its borrowers, and by meaning."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.search import borrowers, search
from honka.api.similar import similar
from honka.engine.methods import DEFAULT, METHODS
from honka.web.inputs import Kana, PoemText, ShortText, Top, Within
from honka.web.pages.rendering import form_page

router = APIRouter()


@router.get("/")
@router.get("/search")
def search_page(
    request: Request,
    within: Within,
    q: PoemText = "",
    kana: Kana = None,
    top: Top = 10,
    method: ShortText = DEFAULT,
) -> Response:
    return form_page(
        request,
        "search.html",
        lambda: search(q, top=top, within=within, method=method, kana=kana),
        asked=q,
        q=q,
        kana=kana,
        top=top,
        within=within,
        method=method,
        methods=METHODS,
    )


@router.get("/borrowers")
def borrowers_page(
    request: Request, within: Within, q: PoemText = "", kana: Kana = None, top: Top = 10
) -> Response:
    return form_page(
        request,
        "search.html",
        lambda: borrowers(q, top=top, within=within, kana=kana),
        asked=q,
        q=q,
        kana=kana,
        top=top,
        within=within,
        method=DEFAULT,
        methods=METHODS,
    )


@router.get("/similar")
def similar_page(request: Request, within: Within, q: PoemText = "", top: Top = 10) -> Response:
    return form_page(
        request, "similar.html", lambda: similar(q, top, within), asked=q, q=q, top=top, within=within
    )
