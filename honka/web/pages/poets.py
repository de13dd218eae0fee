"""The list of poets, and a page for each."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.browse import has_scanned
from honka.api.poets import loaded_poets, poems_by, poet_profile
from honka.browsing.poets import Order
from honka.engine.index.places import THEMES
from honka.web.inputs import Id, Page, ShortText
from honka.web.pages import rendering
from honka.web.pages.downloads import Export, download_list

router = APIRouter(prefix="/poets")
_POETS_A_PAGE, _POEMS_A_PAGE = 50, 20


@router.get("")
def list_page(
    request: Request,
    q: ShortText = "",
    corpus: ShortText = "",
    order: Order = "poems",
    page: Page = 1,
    export: Export = None,
) -> Response:
    return rendering.form_page(
        request,
        "poets.html",
        lambda: loaded_poets(q, corpus=corpus, order=order),
        asked=True,
        export=export,
        q=q,
        corpus=corpus,
        order=order,
        page=page,
        size=_POETS_A_PAGE,
    )


@router.get("/{name:path}")
def poet_page(
    request: Request, name: Id, corpus: ShortText = "", page: Page = 1, export: Export = None
) -> Response:
    if export:
        return download_list(request, poems_by(name, corpus=corpus), export, title=name)
    profile = poet_profile(name)
    if profile.poet.name != name:
        return rendering.moved_to(request, f"/poets/{profile.poet.name}")
    found = poems_by(name, corpus=corpus, limit=_POEMS_A_PAGE + 1, offset=(page - 1) * _POEMS_A_PAGE)
    return rendering.page(
        request,
        "poet.html",
        profile=profile,
        own=found[:_POEMS_A_PAGE],
        more=len(found) > _POEMS_A_PAGE,
        corpus=corpus,
        page=page,
        themes=THEMES,
        scanned=has_scanned(),
    )
