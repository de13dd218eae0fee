"""Failures as pages, or as JSON under /api, each with its cause and its fix."""

import psycopg
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from honka.errors import HonkaError, NotFoundError
from honka.message import Coded
from honka.progress import note
from honka.text.cells import printable
from honka.web.access import ForbiddenError
from honka.web.templating import fill

UNAVAILABLE = 503

_BY_STATUS = {
    404: "There is no page at this address. Check it, or start from the search page.",
    405: "This address does not take that method. /docs lists the methods of each.",
}


def failure(request: Request, status: int, message: str | Coded) -> Response:
    """It needs no database, which may be what has failed."""
    if request.scope["path"].startswith("/api/"):
        if isinstance(message, Coded):
            return JSONResponse({"error": message.worded("en", "web"), **message.as_dict()}, status)
        return JSONResponse({"error": message}, status)
    return HTMLResponse(fill(request, "failure.html", {"problem": message, "status": status}), status)


def status_of(error: HonkaError) -> int:
    if isinstance(error, ForbiddenError):
        return 403
    if isinstance(error, NotFoundError):
        return 404
    cause = error.__cause__ or error.__context__
    return UNAVAILABLE if isinstance(cause, psycopg.OperationalError | OSError) else 400


def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HonkaError):
        status = status_of(error)
        if status != UNAVAILABLE:
            return failure(request, status, error)
        # The details name hosts, logins and folders, which are for the operator's terminal.
        note(printable(error))
        return failure(
            request,
            status,
            "The database did not answer. Try again in a moment. "
            "The terminal of `honka serve` has the details.",
        )
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        name = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "request")
        return failure(request, 422, f"{name[:40]}: {first['msg']}. Mend that value and try again.")
    if isinstance(error, HTTPException):
        message = _BY_STATUS.get(error.status_code, f"{error.detail}. Mend the request and try again.")
        response = failure(request, error.status_code, message)
        response.headers.update(error.headers or {})
        return response
    return failure(
        request, 500, "This is a fault in honka. Please report it, with what `honka serve` printed."
    )
