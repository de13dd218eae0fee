"""Searching for a poem's honka, for its borrowers, and by meaning."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import Response

from honka.api.search import borrowers, methods, search
from honka.api.similar import similar
from honka.engine.methods import DEFAULT
from honka.web.inputs import POEM, Kana, PoemText, ShortText, Top, Within
from honka.web.pages.downloads import Export
from honka.web.pages.rendering import form_page, redirect
from honka.web.view import View

router = APIRouter()

Sent = Annotated[str | None, Query(max_length=4 * POEM)]


async def _form(
    within: Within,
    q: PoemText = "",
    kana: Kana = None,
    top: Top = 10,
    export: Export = None,
    shown_for: Sent = None,
    guessed: Sent = None,
) -> dict[str, Any]:
    """A page of results sends its reading back, with the poem it was `shown_for` and what was `guessed`."""
    same_poem = shown_for is None or "".join(shown_for.split()) == "".join(q.split())
    is_correction = same_poem and (kana or "").split() != (guessed or "").split()
    return {"q": q, "kana": kana if is_correction else None, "top": top, "within": within, "export": export}


SearchForm = Annotated[dict[str, Any], Depends(_form)]


@router.get("/")
@router.get("/search")
def search_page(request: Request, form: SearchForm, method: ShortText = DEFAULT) -> Response:
    return _results(request, partial(search, method=method), form, method=method, methods=methods())


@router.get("/borrowers")
def borrowers_page(request: Request, form: SearchForm) -> Response:
    return _results(request, borrowers, form)


@router.get("/similar")
def similar_page(
    request: Request, within: Within, q: PoemText = "", top: Top = 10, export: Export = None
) -> Response:
    ask = partial(similar, q, top, within)
    return form_page(request, "similar.html", ask, asked=q, export=export, q=q, top=top, within=within)


def _results(request: Request, find: Callable[..., object], form: dict[str, Any], **values: Any) -> Response:
    if "shown_for" in request.query_params:
        # The address to cite holds a reading only if it is the user's.
        query = View(request).query(kana=form["kana"], shown_for=None, guessed=None)
        return redirect(request, request.scope["path"] + query)
    ask = partial(find, form["q"], top=form["top"], within=form["within"], kana=form["kana"])
    return form_page(request, "search.html", ask, asked=form["q"], **form, **values)
