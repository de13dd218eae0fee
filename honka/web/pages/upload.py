"""Uploading or pasting poems, correcting how they are read, and loading them."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request
from starlette.responses import RedirectResponse, Response

from honka.api.files import ingest_files
from honka.errors import HonkaError
from honka.web.access import require_writer
from honka.web.inputs import Id
from honka.web.jobs import Job
from honka.web.pages.jobs import start
from honka.web.pages.rendering import page
from honka.web.sending import FileOrText, file_or_text
from honka.web.uploads import Choices, Upload, uploads_of

router = APIRouter(prefix="/upload")
_WRITERS = [Depends(require_writer)]


class Sent(Choices):
    load: bool = False
    """Whether the button that loads was pressed, and not the one that previews."""


@router.get("")
def upload_page(request: Request) -> Response:
    return page(request, "upload.html", text="")


@router.post("", dependencies=_WRITERS)
def receive(request: Request, sent: Annotated[FileOrText, Depends(file_or_text)]) -> Response:
    try:
        source = sent.source()
    except HonkaError as error:
        return page(request, "upload.html", 400, text=sent.text, problem=error)
    key = uploads_of(request).keep(Upload.of(source, is_pasted=not sent.file))
    return RedirectResponse(f"/upload/{key}", 303)


@router.get("/{key}", dependencies=_WRITERS)
def preview_page(request: Request, key: Id, look_again: bool = False) -> Response:
    upload = uploads_of(request).get(key)
    return page(request, "preview.html", upload=upload, problem=upload.shown.problem, look_again=look_again)


@router.post("/{key}", dependencies=_WRITERS)
def correct_or_load(request: Request, key: Id, form: Annotated[Sent, Form()]) -> Response:
    uploads, address = uploads_of(request), f"/upload/{key}"
    seen = uploads.get(key)
    upload = seen.changed(Choices(**form.model_dump()))
    uploads.keep(upload, key)
    if not form.load:
        return RedirectResponse(address, 303)
    # Nothing is loaded in a way that its sender has not seen.
    if not upload.reads_as(seen):
        return RedirectResponse(f"{address}?look_again=1", 303)
    return start(request, Job("load", partial(ingest_files, upload.source, **upload.options()), address))
