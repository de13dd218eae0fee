"""What every request must pass, and the headers that every response carries."""

import math

from starlette import types
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from honka.message import Message
from honka.web.access import ForbiddenError, access_of, is_cross_site, rights_of
from honka.web.failures import explain, failure
from honka.web.inputs import CONTEST_MEGABYTES, UPLOAD_MEGABYTES
from honka.web.jobs import jobs_of
from honka.web.pages.session import follow_link, sign_in_page

MOST_BODY_BYTES = 64 * 1024
_TAKE_FILES = {
    "/upload": UPLOAD_MEGABYTES,
    "/sources/table": UPLOAD_MEGABYTES,
    "/haiku/contest": CONTEST_MEGABYTES,
    "/api/haiku/contest": CONTEST_MEGABYTES,
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: types.Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "private, no-cache")
            await send(message)

        # Link checkers ask with HEAD. The server drops the body.
        scope = {**scope, "method": "GET"} if scope["method"] == "HEAD" else scope
        request = Request(scope)
        scope["state"] = _state(request)
        try:
            await (_refusal(request) or _admission(request) or self._app)(scope, receive, send_with_headers)
        except Exception as error:
            await explain(request, error)(scope, receive, send_with_headers)
            raise  # for the server's log


def _state(request: Request) -> dict[str, object]:
    """What every page needs from the server's memory. It travels with the request to a worker."""
    rights = access_of(request).rights(request)
    job = jobs_of(request).running if rights.may_write else None
    return {"rights": rights, "running": job and {"kind": job.kind, "address": job.address}}


def _admission(request: Request) -> Response | None:
    """Every address is closed to a private site's strangers, but for what the sign-in form needs."""
    rights, path = rights_of(request), request.scope["path"]
    is_page = request.method == "GET" and not path.startswith("/api/") and path != "/openapi.json"
    by_link = is_page and "token" in request.query_params
    if by_link and rights.signed_in:
        return follow_link(request)
    if rights.may_read or path.startswith("/static/"):
        return None
    if (request.method, path) in (("POST", "/sign-in"), ("GET", "/favicon.ico")):
        return None
    if path.startswith("/api/"):
        return failure(request, 403, ForbiddenError("access.private"))
    return sign_in_page(request, 403, refused=by_link)


def _refusal(request: Request) -> Response | None:
    if not access_of(request).knows(request.headers.get("host", "")):
        return failure(request, 400, Message("access.unknown_host"))
    if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
        return failure(request, 400, Message("web.nul_in_address"))
    if request.method == "GET":
        return None
    if is_cross_site(request):
        return failure(request, 403, Message("access.cross_site"))
    if "transfer-encoding" in request.headers:
        return failure(request, 411, Message("web.no_length"))
    length = request.headers.get("content-length", "0")
    size = int(length) if length.isdecimal() and len(length) <= 12 else math.inf
    if megabytes := _TAKE_FILES.get(request.scope["path"]):
        # A route that writes asks for the token first. The form's own parts take a little room too.
        if size > (megabytes << 20) + 1024:
            return failure(request, 413, Message("upload.too_large", megabytes=megabytes))
    elif size > MOST_BODY_BYTES:
        return failure(request, 413, Message("web.too_large", kilobytes=MOST_BODY_BYTES // 1024))
    return None
