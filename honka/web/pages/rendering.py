"""Turning what the API returns into a page."""

from collections.abc import Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from honka.api.browse import corpora_by_name
from honka.errors import HonkaError
from honka.web.failures import form_status
from honka.web.pages.downloads import download_list
from honka.web.templating import fill, link
from honka.web.view import View


def page(request: Request, template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
    response = HTMLResponse(fill(request, template, {"corpora": corpora_by_name(), **values}), status)
    View(request).remember(response)
    return response


def redirect(request: Request, address: str) -> RedirectResponse:
    response = RedirectResponse(address, 303)
    View(request).remember(response)
    return response


def moved_to(request: Request, path: str) -> RedirectResponse:
    """The same request, at the standard address of its poem or poet."""
    return redirect(request, link(path) + View(request).query().rstrip("?"))


def form_page(
    request: Request,
    template: str,
    ask: Callable[[], object],
    /,
    *,
    asked: object,
    export: str | None = None,
    save: Callable[[str], Response] | None = None,
    **values: Any,
) -> Response:
    """A page with a form. Once something is `asked` it has the answer, or the form again and the problem.

    With a format in `export`, it gives the answer as a file, or whatever `save` gives for that format.
    """
    try:
        if asked and export:
            return save(export) if save else download_list(request, ask(), export)
        answer = ask() if asked else None
    except HonkaError as error:
        return page(request, template, form_status(error), answer=None, problem=error, **values)
    return page(request, template, answer=answer, **values)
