"""Signing in with the server's token, and out again."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import RedirectResponse, Response

from honka.web.access import SESSION_COOKIE, access_of
from honka.web.inputs import Name
from honka.web.pages.rendering import page

router = APIRouter()


@router.get("/sign-in")
def sign_in_form(request: Request) -> Response:
    return page(request, "sign_in.html", refused=False)


@router.post("/sign-in")
def sign_in(request: Request, token: Annotated[Name, Form()] = "") -> Response:
    access = access_of(request)
    if not access.is_token(token):
        return page(request, "sign_in.html", 403, refused=True)
    response = RedirectResponse("/review", 303)
    secure = request.url.scheme == "https"
    response.set_cookie(SESSION_COOKIE, access.session, httponly=True, samesite="strict", secure=secure)
    return response


@router.post("/sign-out")
def sign_out() -> Response:
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(SESSION_COOKIE)
    return response
