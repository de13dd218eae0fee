"""Signing in with the server's token, by its link or by a form, and out again."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from honka.web.access import access_of, session_cookie
from honka.web.inputs import Name
from honka.web.templating import fill
from honka.web.view import A_YEAR, View

router = APIRouter()


@router.get("/sign-in")
def sign_in_form(request: Request) -> Response:
    return sign_in_page(request, 200)


@router.post("/sign-in")
def sign_in(request: Request, token: Annotated[Name, Form()] = "") -> Response:
    access = access_of(request)
    if not access.is_token(token):
        return sign_in_page(request, 403, refused=True)
    return _signed_in(request, View(request).way_back or ("/" if access.private else "/review"))


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    access_of(request).close_session(request)
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(session_cookie(request))
    return response


def sign_in_page(request: Request, status: int, refused: bool = False) -> Response:
    """Strangers see it, so it reads nothing from the database."""
    response = HTMLResponse(fill(request, "sign_in.html", {"refused": refused}), status)
    View(request).remember(response)
    return response


def follow_link(request: Request) -> Response:
    """Trade the token in the address for a cookie, and go on to the same page without it."""
    view = View(request)
    response = _signed_in(request, view.address)
    view.remember(response)
    return response


def _signed_in(request: Request, address: str) -> Response:
    access = access_of(request)
    response = RedirectResponse(address, 303)
    response.set_cookie(
        session_cookie(request),
        access.open_session(request),
        max_age=A_YEAR if access.private else None,
        httponly=True,
        # A private site's pages must open from a link in another site or a file. No GET changes anything.
        samesite="lax" if access.private else "strict",
        secure=request.url.scheme == "https",
    )
    return response
