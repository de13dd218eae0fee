"""The reading room as an ASGI application."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from honka import __version__
from honka.errors import HonkaError
from honka.web.access import Access
from honka.web.endpoints import browse as browse_api
from honka.web.endpoints import haiku as haiku_api
from honka.web.endpoints import outside as outside_api
from honka.web.endpoints import review as review_api
from honka.web.endpoints import search as search_api
from honka.web.endpoints import words as words_api
from honka.web.endpoints.shapes import Failure
from honka.web.failures import explain
from honka.web.guard import Guard
from honka.web.jobs import Jobs
from honka.web.pages import (
    compare,
    concordance,
    contest,
    haiku,
    jobs,
    kigo,
    outside,
    overview,
    poem,
    poets,
    prose,
    reference,
    review,
    search,
    session,
    upload,
    words,
)
from honka.web.sending import Recent
from honka.web.undo import UndoStacks
from honka.web.workers import Delegation, Workers

_PAGES = (
    *(search, poem, concordance, prose, review, compare, outside, overview, poets, haiku),
    *(contest, kigo, upload, jobs, words, reference, session),
)
_ENDPOINTS = (search_api, words_api, browse_api, review_api, outside_api, haiku_api)
# Each thread holds a database connection. Further requests wait their turn.
_THREADS = 4


def create_app(access: Access | None = None, workers: Workers | None = None) -> FastAPI:
    app = create_routes()
    app.state.access = access or Access()
    app.state.undo_stacks = UndoStacks()
    app.state.uploads, app.state.contests, app.state.jobs = Recent(5), Recent(20), Jobs()
    if workers:
        app.add_middleware(Delegation, workers)
    app.add_middleware(Guard)
    return app


def create_routes() -> FastAPI:
    """What a worker runs: the pages and the API, with no guard and nothing kept between requests."""
    # FastAPI's own documentation pages load their scripts from a CDN, so /docs is one of our pages.
    app = FastAPI(
        title="honka",
        version=__version__,
        summary="Allusion in classical Japanese poetry.",
        docs_url=None,
        redoc_url=None,
        lifespan=_with_few_threads,
        generate_unique_id_function=lambda route: route.name,
    )
    for kind in (HonkaError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, explain)
    for pages in _PAGES:
        app.include_router(pages.router, include_in_schema=False)
    for endpoints in _ENDPOINTS:
        failures: dict[int | str, dict[str, Any]] = {"4XX": {"model": Failure}, 503: {"model": Failure}}
        app.include_router(endpoints.router, prefix="/api", responses=failures)
    # Windows' registry may call scripts plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app


@asynccontextmanager
async def _with_few_threads(app: FastAPI) -> AsyncIterator[None]:
    current_default_thread_limiter().total_tokens = _THREADS
    yield
