"""Checking all the entries of a haiku contest. They are only ever in memory."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import RedirectResponse, Response

from honka.api.contest import check_contest
from honka.api.haiku import haiku_are_ready
from honka.errors import HonkaError
from honka.haiku.contest import Contest, contest_sheet
from honka.web.endpoints.haiku import require_haiku
from honka.web.failures import form_status
from honka.web.haiku_ruby import rubies_for
from honka.web.inputs import CONTEST_ENTRIES, Id
from honka.web.pages.downloads import Export, download
from honka.web.pages.rendering import page
from honka.web.sending import FileOrText, Recent, file_or_text

router = APIRouter(prefix="/haiku/contest")

_ON_A_PAGE = 100


@router.get("")
def contest_page(request: Request) -> Response:
    return page(request, "contest.html", text="", ready=haiku_are_ready())


@router.post("")
def check_entries(request: Request, sent: Annotated[FileOrText, Depends(file_or_text)]) -> Response:
    try:
        require_haiku()
        contest = check_contest(sent.source(), most=CONTEST_ENTRIES)
    except HonkaError as error:
        return page(request, "contest.html", form_status(error), problem=error, text=sent.text, ready=True)
    return RedirectResponse(f"/haiku/contest/{_contests(request).keep(contest)}", 303)


@router.get("/{key}")
def results_page(
    request: Request,
    key: Id,
    number: Annotated[int, Query(alias="page", ge=1, le=CONTEST_ENTRIES)] = 1,
    flagged: bool = False,
    export: Export = None,
) -> Response:
    contest = _contests(request).get(key)
    if export:
        return download(request, contest_sheet(contest), export)
    rows = [
        entry for entry in contest.entries if not flagged or not entry.check.ok or entry.check.similar_entries
    ]
    shown = rows[(number - 1) * _ON_A_PAGE :][:_ON_A_PAGE]
    return page(
        request,
        "contest_results.html",
        contest=contest,
        rows=shown,
        flagged=flagged,
        number=number,
        more=len(rows) > number * _ON_A_PAGE,
        rubies=rubies_for(request, ((entry.check.text, entry.kana) for entry in shown)),
    )


def _contests(request: Request) -> Recent[Contest]:
    contests: Recent[Contest] = request.app.state.contests
    return contests
