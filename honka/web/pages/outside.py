"""Recording a text's source, loaded or not, and listing those that are not loaded."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Request
from starlette.responses import RedirectResponse, Response

from honka.api import outside as api
from honka.api.review import import_sources
from honka.api.search import poem
from honka.api.typed_poems import keep_typed
from honka.errors import HonkaError
from honka.reviewing.outside import OutsideSource
from honka.tables.workbook import ALL_SHEETS
from honka.web.access import require_writer
from honka.web.endpoints.outside import record_outside
from honka.web.failures import form_status
from honka.web.inputs import Name, Note, Number, OutsideJudgement, Page, Wanted
from honka.web.jobs import Job
from honka.web.pages.downloads import Export, download_list
from honka.web.pages.jobs import start
from honka.web.pages.rendering import form_page, page
from honka.web.pages.review import JudgementAt, judge
from honka.web.reviewer import current_reviewer, last_typed, remember_reviewer, reviewer_of
from honka.web.sending import FileOrText, file_or_text
from honka.web.templating import link

router = APIRouter(prefix="/sources")
_SOURCES_A_PAGE = 30


class SourceForm(OutsideJudgement):
    """The source is an id or a citation. The borrower is an id, or else a typed poem with its details."""

    borrower: Name = ""
    source: Name = ""
    borrower_text: Note = ""
    poet: Name = ""
    year: Name = ""


def form_values(request: Request, form: SourceForm | None) -> dict[str, Any]:
    """What `sources.form` needs."""
    return {
        "form": form and form.model_copy(update={"reviewer": form.reviewer or last_typed(request)}),
        "commentaries": api.commentaries() if form else [],
    }


@router.get("")
def list_page(request: Request, wanted: Wanted, page: Page = 1, export: Export = None) -> Response:
    size = _SOURCES_A_PAGE
    return form_page(
        request,
        "outside.html",
        lambda: (
            api.outside_sources(limit=size, offset=(page - 1) * size, **wanted),
            api.count_outside_sources(**wanted),
        ),
        asked=True,
        export=export,
        save=lambda file_format: download_list(
            request, api.outside_sources(**wanted), file_format, of=OutsideSource
        ),
        wanted=wanted,
        page=page,
        size=size,
        recorder=current_reviewer(request),
    )


@router.get("/new")
def new_page(request: Request, form: Annotated[SourceForm, Query()]) -> Response:
    return _form_page(request, form)


@router.post("/new", dependencies=[Depends(require_writer)])
def record(request: Request, form: Annotated[SourceForm, Form()]) -> Response:
    try:
        reviewer_of(request, form.reviewer)  # before a typed poem is loaded
        if not form.source.strip():
            raise HonkaError("outside.no_source")
        if not form.borrower:
            kept = keep_typed(form.borrower_text, form.poet, form.year)
            form = form.model_copy(update={"borrower": kept.id, "borrower_text": ""})
        if source := api.loaded_source(form.source):
            return judge(
                request, JudgementAt.model_validate(form.model_dump() | {"source": source.id, "queue": False})
            )
        given = record_outside(request, form)
    except HonkaError as error:
        return _form_page(request, form, status=form_status(error), problem=error)
    response = _to_sources_of(given.borrower)
    remember_reviewer(response, form.reviewer)
    return response


@router.get("/table")
def table_page(request: Request) -> Response:
    return page(request, "source_table.html", reviewer=last_typed(request), commentaries=api.commentaries())


@router.post("/table", dependencies=[Depends(require_writer)])
def load_table(request: Request, sent: Annotated[FileOrText, Depends(file_or_text)]) -> Response:
    if not sent.file:
        raise HonkaError("ingest.no_files")
    typed = sent.fields.get("reviewer", "")
    work = partial(
        import_sources,
        sent.file,
        commentary=sent.fields.get("commentary"),
        reviewer=reviewer_of(request, typed),
        sheet=ALL_SHEETS,
        undo="undo" in sent.fields,
    )
    response = start(request, Job("sources", work, "/sources/table"))
    remember_reviewer(response, typed)
    return response


@router.post("/take-back", dependencies=[Depends(require_writer)])
def take_back(request: Request, number: Annotated[Number, Form()]) -> Response:
    undone = api.undo_outside_source(number, reviewer=reviewer_of(request, last_typed(request)))
    return _to_sources_of(undone.borrower)


def _form_page(request: Request, form: SourceForm, **values: Any) -> Response:
    borrower = None if form.borrower_text else poem(form.borrower)
    return page(request, "new_source.html", poem=borrower, **form_values(request, form), **values)


def _to_sources_of(borrower: str) -> Response:
    return RedirectResponse(link(f"/poems/{borrower}") + "#outside", 303)
