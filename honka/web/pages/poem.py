"""A poem's own page, and its lineage."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.browse import has_scanned, lineage, poem_details, quoted_in
from honka.web.drawing import timeline
from honka.web.inputs import Id, LineageScore, ShortText
from honka.web.pages.downloads import Export, download_list
from honka.web.pages.rendering import form_page, moved_to, page
from honka.web.reviewer import current_reviewer

router = APIRouter()


@router.get("/poems/{id:path}")
def poem_page(request: Request, id: Id, export: Export = None) -> Response:
    details = poem_details(id)
    poem = details.poem
    if poem.id != id:
        return moved_to(request, f"/poems/{poem.id}")
    traced = lineage(id, further=False) if poem.form != "prose" else None
    in_prose = quoted_in(id) if poem.form == "waka" else []
    if export:
        return download_list(request, [traced, in_prose] if traced else poem, export, title=poem.citation)
    related = [pair for pair in in_prose if pair.held_to_be(["related"]) and not pair.held_to_be(["honka"])]
    return page(
        request,
        "poem.html",
        details=details,
        poem=poem,
        traced=traced,
        quoted=[pair for pair in in_prose if pair not in related],
        related_prose=related,
        scanned=has_scanned(),
        recorder=current_reviewer(request),
    )


@router.get("/lineage")
def lineage_page(
    request: Request, q: ShortText = "", min_score: LineageScore = None, export: Export = None
) -> Response:
    def ask() -> object:
        traced = lineage(q, min_score=min_score)
        return traced, timeline(traced)

    def save(file_format: str) -> Response:
        traced = lineage(q, min_score=min_score)
        return download_list(request, traced, file_format, title=traced.poem.citation)

    return form_page(
        request, "lineage.html", ask, asked=q, export=export, save=save, q=q, min_score=min_score
    )
