"""A poem's own page, and its lineage."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.browse import has_scanned, lineage, poem_details, quoted_in
from honka.web.drawing import timeline
from honka.web.inputs import TOP, Id, LineageScore, ShortText
from honka.web.pages.rendering import form_page, page, redirect
from honka.web.reviewer import current_reviewer
from honka.web.templating import link

router = APIRouter()


@router.get("/poems/{id:path}")
def poem_page(request: Request, id: Id) -> Response:
    details = poem_details(id)
    poem = details.poem
    if poem.id != id:
        return redirect(request, link(f"/poems/{poem.id}"))
    traced = lineage(id, further=False) if poem.form == "waka" else None
    quoted = quoted_in(id)[:TOP] if traced else []
    return page(
        request,
        "poem.html",
        details=details,
        poem=poem,
        traced=traced,
        quoted=quoted,
        scanned=has_scanned(),
        recorder=current_reviewer(request),
    )


@router.get("/lineage")
def lineage_page(request: Request, q: ShortText = "", min_score: LineageScore = None) -> Response:
    def ask() -> object:
        traced = lineage(q, min_score=min_score)
        return traced, timeline(traced)

    return form_page(request, "lineage.html", ask, asked=q, q=q, min_score=min_score)
