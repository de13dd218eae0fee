"""The name under which a visitor records verdicts."""

from contextlib import suppress
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

from honka.errors import HonkaError
from honka.reviewing.verdicts import reviewer_named
from honka.web.access import rights_of
from honka.web.view import A_YEAR

_COOKIE = "honka_reviewer"


def reviewer_of(request: Request, given: str) -> str:
    if rights_of(request).needs_name and not given.strip():
        raise HonkaError("access.reviewer_needed")
    return reviewer_named(given)


def remember_reviewer(response: Response, given: str) -> None:
    response.set_cookie(_COOKIE, quote(given), max_age=A_YEAR, httponly=True)


def last_typed(request: Request) -> str:
    return unquote(request.cookies.get(_COOKIE, ""))


def current_reviewer(request: Request) -> str | None:
    """Whose records this visitor is offered to take back."""
    with suppress(HonkaError):
        return reviewer_of(request, last_typed(request)) if rights_of(request).may_write else None
    return None
