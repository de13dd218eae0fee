"""Checking a haiku, finding its nearest, and writing new ones."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request
from starlette.responses import RedirectResponse, Response

from honka.api.haiku import check_haiku, haiku_are_ready, similar_haiku
from honka.api.haiku_models import generate_haiku
from honka.web.access import require_writer
from honka.web.endpoints.haiku import require_haiku
from honka.web.haiku_ruby import Rubies, rubies_for
from honka.web.inputs import HaikuRequest, Kana, ShortText
from honka.web.pages.rendering import form_page, redirect
from honka.web.templating import link

router = APIRouter(prefix="/haiku")


@router.get("")
def check_page(request: Request, q: ShortText = "", kana: Kana = None) -> Response:
    def ask() -> object:
        require_haiku()
        check, nearest = check_haiku(q, kana), similar_haiku(q, kana=kana)
        shown = [*((near.text, None) for near in nearest.results), (check.text, kana)]
        return check, nearest, rubies_for(request, shown)

    return form_page(request, "haiku.html", ask, asked=q, q=q, kana=kana, ready=haiku_are_ready())


@router.get("/generate")
def generate_page(request: Request, brief: Annotated[HaikuRequest, Query()]) -> Response:
    if brief.seed is None and "count" in request.query_params:
        # With its seed in the address, the page shows the same haiku to everyone.
        return redirect(request, _address(brief, seed=secrets.randbelow(1_000_000)))

    rubies: Rubies = {}

    def ask() -> object:
        require_haiku()
        written = generate_haiku(**brief.model_dump(), store=False)
        shown = (each for haiku in written.haiku for each in (haiku, haiku.nearest) if each)
        rubies.update(rubies_for(request, ((each.text, None) for each in shown)))
        return written

    return form_page(
        request,
        "generate.html",
        ask,
        asked=brief.seed is not None,
        brief=brief,
        rubies=rubies,
        ready=haiku_are_ready(),
    )


@router.post("/generate", dependencies=[Depends(require_writer)])
def keep_haiku(brief: Annotated[HaikuRequest, Form()]) -> Response:
    require_haiku()
    written = generate_haiku(**brief.model_dump(), store=True)
    return RedirectResponse(_address(brief, seed=written.seed), 303)


def _address(brief: HaikuRequest, **changes: int) -> str:
    return link("/haiku/generate", **brief.model_dump() | changes)
