"""Failures as pages, or as JSON under /api, each with its cause and its fix."""

import re
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from honka.errors import HonkaError, ModelError, NotFoundError, UnavailableError
from honka.message import Coded, Message
from honka.progress import note
from honka.web.access import ForbiddenError
from honka.web.templating import fill

UNAVAILABLE = 503


def failure(request: Request, status: int, message: Coded) -> Response:
    """It needs no database, which may be what has failed."""
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message.worded("en", "web"), **message.as_dict()}, status)
    return HTMLResponse(fill(request, "failure.html", {"problem": message, "status": status}), status)


def status_of(error: HonkaError) -> int:
    if isinstance(error, ForbiddenError):
        return 403
    if isinstance(error, NotFoundError):
        return 404
    return UNAVAILABLE if isinstance(error, UnavailableError) else 400


def form_status(error: HonkaError) -> int:
    """For a page that shows its form again, with the problem. A fault of the server's is raised again."""
    if isinstance(error, UnavailableError):
        raise error
    return status_of(error)


def _invalid(fault: dict[str, Any]) -> Message:
    """One of pydantic's errors."""
    name = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "request")[:40]
    match fault["type"]:
        case "string_too_long":
            return Message("web.value_too_long", name=name, limit=fault["ctx"]["max_length"])
        case "missing":
            return Message("web.value_missing", name=name)
        case "greater_than_equal":
            return Message("web.value_too_low", name=name, limit=fault["ctx"]["ge"])
        case "less_than_equal":
            return Message("web.value_too_high", name=name, limit=fault["ctx"]["le"])
        case "less_than":
            return Message("web.value_too_high", name=name, limit=fault["ctx"]["lt"] - 1)
        case "too_long":
            return Message("web.too_many_values", name=name, limit=fault["ctx"]["max_length"])
        case "int_parsing" | "int_from_float" | "int_type" | "float_parsing" | "float_type":
            return Message("web.not_a_number", name=name)
        case "literal_error":
            choices = re.findall("'(.*?)'", fault["ctx"]["expected"])
            return Message("web.not_a_choice", name=name, choices=choices)
        case "bool_parsing":
            return Message("web.not_a_choice", name=name, choices=["true", "false"])
        case "json_invalid" | "model_attributes_type":
            return Message("web.not_json")
    return Message("web.bad_value", name=name)


def _refused(error: HTTPException) -> Message:
    if error.status_code in (404, 405):
        return Message("web.no_page" if error.status_code == 404 else "web.wrong_method")
    return Message("web.bad_request", status=error.status_code)


def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HonkaError):
        status = status_of(error)
        if status != UNAVAILABLE:
            return failure(request, status, error)
        # The details name hosts, logins and folders, which are for the operator's terminal.
        note(error)
        if isinstance(error, ModelError):
            return failure(request, status, Message("models.unusable"))
        return failure(request, status, Message("web.unavailable"))
    if isinstance(error, RequestValidationError):
        return failure(request, 422, _invalid(error.errors()[0]))
    if isinstance(error, HTTPException):
        response = failure(request, error.status_code, _refused(error))
        response.headers.update(error.headers or {})
        return response
    return failure(request, 500, Message("web.fault"))
