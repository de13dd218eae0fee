"""Starting a fetch, a scan or a removal, and following any job to its end."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request
from pydantic import BaseModel, Field
from starlette.responses import RedirectResponse, Response

from honka.api.corpora import available, corpus_named, fetch, remove
from honka.api.scan import scan, scans
from honka.errors import HonkaError, NotFoundError
from honka.web.access import require_writer
from honka.web.inputs import Id, Name, ShortText
from honka.web.jobs import Job, jobs_of
from honka.web.pages.rendering import page
from honka.web.templating import link

router = APIRouter()
_WRITERS = [Depends(require_writer)]
_SCANS_SHOWN = 10


class Chosen(BaseModel):
    corpus: list[Name] = Field([], max_length=100)
    within: list[Name] = Field([], max_length=100, validation_alias="in")


def start(request: Request, job: Job) -> Response:
    return RedirectResponse(jobs_of(request).start(job).address, 303)


@router.get("/catalogue")
def catalogue_page(request: Request) -> Response:
    return page(request, "catalogue.html", offers=available())


@router.post("/catalogue", dependencies=_WRITERS)
def start_fetch(request: Request, form: Annotated[Chosen, Form()]) -> Response:
    if not form.corpus:
        return page(
            request, "catalogue.html", 400, offers=available(), problem=HonkaError("jobs.none_chosen")
        )
    return start(request, Job("fetch", partial(fetch, *form.corpus), "/catalogue"))


@router.get("/scan")
def scan_page(request: Request, corpus: ShortText = "") -> Response:
    return page(request, "scan.html", scans=scans()[::-1][:_SCANS_SHOWN], corpus=corpus)


@router.post("/scan", dependencies=_WRITERS)
def start_scan(request: Request, form: Annotated[Chosen, Form()]) -> Response:
    borrowers = list(filter(None, form.corpus))
    return start(
        request, Job("scan", partial(scan, borrowers, within=form.within), link("/scan", corpus=borrowers))
    )


@router.get("/corpora/remove", dependencies=_WRITERS)
def removal_page(request: Request, corpus: ShortText) -> Response:
    return page(request, "remove.html", corpus=corpus_named(corpus))


@router.post("/corpora/remove", dependencies=_WRITERS)
def start_removal(request: Request, corpus: Annotated[Name, Form()]) -> Response:
    return start(request, Job("remove", partial(remove, corpus_named(corpus).name), "/corpora"))


@router.get("/jobs/{key}", dependencies=_WRITERS)
def job_page(request: Request, key: Id) -> Response:
    job = _job(request, key)
    # Read once, since the job may end while the page is filled.
    return page(request, "job.html", job=job, state=job.state)


@router.post("/jobs/{key}/stop", dependencies=_WRITERS)
def stop(request: Request, key: Id) -> Response:
    job = _job(request, key)
    job.stop()
    return RedirectResponse(job.address, 303)


@router.post("/jobs/{key}/confirm", dependencies=_WRITERS)
def confirm(request: Request, key: Id) -> Response:
    job = _job(request, key)
    if not job.needs_consent:
        raise HonkaError("jobs.nothing_to_confirm")
    response = start(request, Job(job.kind, partial(job.work, despite_verdicts=True), job.back))
    job.error = HonkaError("jobs.nothing_to_confirm")  # Consent is for the work that the page counted.
    return response


def _job(request: Request, key: str) -> Job:
    if job := jobs_of(request).get(key):
        return job
    raise NotFoundError("jobs.forgotten")
