"""Comparing any two poems, stored or typed."""

from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import Response

from honka.api.compare import compare
from honka.api.search import poem
from honka.engine.compare import Compared
from honka.errors import HonkaError, NotFoundError
from honka.reviewing.chronology import against_dates
from honka.web.failures import form_status
from honka.web.inputs import WORDS, PoemText
from honka.web.pages.downloads import Export, download_list
from honka.web.pages.outside import SourceForm, form_values
from honka.web.pages.rendering import page, redirect
from honka.web.templating import link

router = APIRouter()


@router.get("/compare")
def compare_page(
    request: Request, borrower: PoemText = "", source: PoemText = "", export: Export = None
) -> Response:
    def shown(form: SourceForm | None = None, status: int = 200, **values: object) -> Response:
        values = {"answer": None, "warning": None, **values, **form_values(request, form)}
        return page(request, "compare.html", status, borrower=borrower, source=source, **values)

    if not (borrower.strip() and source.strip()):
        return shown()
    try:
        found = compare(borrower, source)
    except HonkaError as error:
        status = form_status(error)
        return shown(_as_outside_source(borrower, source, error), status, problem=error)
    if export:
        return download_list(request, found, export)
    if not isinstance(found, Compared):
        return redirect(request, link("/pair", borrower=found.borrower.id, source=found.source.id))
    later, earlier = found.borrower.poem, found.source.poem
    return shown(_to_judge(found), answer=found, warning=later and earlier and against_dates(later, earlier))


def _to_judge(found: Compared) -> SourceForm | None:
    borrower, source = found.borrower, found.source
    if borrower.id and borrower.id == source.id:
        return None
    return SourceForm(
        borrower=borrower.id or "",
        borrower_text="" if borrower.id else borrower.typed,
        source=source.id or "",
        source_text="" if source.id else source.typed,
    )


def _as_outside_source(borrower: str, source: str, error: HonkaError) -> SourceForm | None:
    """What cannot be compared, such as 古今六帖 423, can still be recorded as a stored text's source."""
    if error.code.startswith("review."):
        return None
    with suppress(NotFoundError):
        is_citation = len(source) <= WORDS and (
            isinstance(error, NotFoundError) or source.strip()[-1].isdigit()
        )
        return SourceForm(
            borrower=poem(borrower).id,
            source=source if is_citation else "",
            source_text="" if is_citation else source,
        )
    return None
