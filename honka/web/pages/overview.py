"""The stored pairs as a heat map and as a list."""

from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.borrowed import borrowed, not_yet_scanned
from honka.api.browse import LIKELY, has_scanned, heat_map, most_borrowed
from honka.api.outside import beside_pairs, count_outside_sources, outside_sources
from honka.api.poets import poet_filter_note
from honka.api.review import count_pairs, pairs, relations_note, total_weight
from honka.reviewing.pair import Pair
from honka.tables.writing.formats import check_length
from honka.web.drawing import shades
from honka.web.inputs import Page, Score, ShortText, Top, Wanted
from honka.web.pages.downloads import MOST_ROWS, Export, download_list
from honka.web.pages.rendering import form_page, page

router = APIRouter()
_PAIRS_A_PAGE = 20
_SOURCES_EXPORTED = 100


@router.get("/map")
def map_page(
    request: Request,
    measure: Literal["expected", "rate", "confirmed"] = "expected",
    export: Export = None,
    table: Literal["map", "sources"] = "map",
) -> Response:
    if export:
        found = heat_map() if table == "map" else most_borrowed(_SOURCES_EXPORTED)
        return download_list(request, found, export, measure=measure)
    heat = heat_map()
    return page(
        request,
        "map.html",
        heat=heat,
        cells=shades(heat, measure),
        measure=measure,
        sources=most_borrowed(),
        likely=LIKELY,
        scanned=has_scanned(),
    )


@router.get("/borrowed")
def borrowed_page(
    request: Request, by: ShortText = "", top: Top = 20, min_score: Score = LIKELY, export: Export = None
) -> Response:
    def ask() -> object:
        return borrowed(by, top=top, min_score=min_score, scan=False), not_yet_scanned(by)

    def save(file_format: str) -> Response:
        found = borrowed(by, top=top, min_score=min_score, scan=False, every_pair=True)
        return download_list(request, found, file_format)

    return form_page(
        request, "borrowed.html", ask, asked=by, export=export, save=save, by=by, top=top, min_score=min_score
    )


@router.get("/pairs")
def pairs_page(request: Request, wanted: Wanted, page: Page = 1, export: Export = None) -> Response:
    def ask() -> object:
        found = pairs(limit=_PAIRS_A_PAGE, offset=(page - 1) * _PAIRS_A_PAGE, **wanted)
        weight = total_weight(**wanted) if wanted.get("counted") else None
        notes = [poet_filter_note(**wanted), relations_note()]
        return found, count_pairs(**wanted), weight, notes, count_outside_sources(**beside_pairs(wanted))

    def save(file_format: str) -> Response:
        check_length(count_pairs(**wanted), file_format, MOST_ROWS)
        found = [pairs(**wanted), outside_sources(**beside_pairs(wanted))]
        return download_list(request, found, file_format, weighted="counted" in wanted, of=Pair)

    return form_page(
        request,
        "pairs.html",
        ask,
        asked=True,
        export=export,
        save=save,
        wanted=wanted,
        page=page,
        size=_PAIRS_A_PAGE,
        scanned=has_scanned(),
    )
