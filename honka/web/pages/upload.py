"""Uploading or pasting poems, correcting how they are read, and loading them."""

from datetime import datetime
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import RedirectResponse, Response

from honka.api.files import ingest_files
from honka.errors import HonkaError
from honka.web.access import require_writer
from honka.web.inputs import UPLOAD_BYTES, Id
from honka.web.jobs import Job
from honka.web.pages.jobs import start
from honka.web.pages.rendering import page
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
async def receive(request: Request) -> Response:
    async with request.form(max_files=1, max_fields=4, max_part_size=UPLOAD_BYTES) as form:
        file, text = form.get("file"), form.get("text")
        sent = (file.filename, await file.read()) if isinstance(file, UploadFile) and file.filename else None
    return await run_in_threadpool(_received, request, sent, text if isinstance(text, str) else "")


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


def _received(request: Request, file: tuple[str, bytes] | None, text: str) -> Response:
    if bool(file) == bool(text.strip()):
        problem = HonkaError("upload.both" if file else "upload.nothing")
        return page(request, "upload.html", 400, text=text, problem=problem)
    # The loader lets a file correct its own earlier poems, so no two pasted texts have one name.
    name, data = file or (f"pasted-{datetime.now():%Y%m%d-%H%M%S}.txt", text.encode("utf-8-sig", "replace"))
    key = uploads_of(request).keep(Upload.of(name, data, is_pasted=not file))
    return RedirectResponse(f"/upload/{key}", 303)
