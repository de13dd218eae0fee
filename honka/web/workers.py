"""Processes that answer requests for the server, since its own threads would share one core.

The server keeps all that lasts between requests: sessions, jobs, uploads, contests and what may be undone.
A worker keeps nothing but caches, and is given only requests that `Guard` has passed and that change nothing.
"""

import asyncio
import multiprocessing
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue

from starlette import types
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from honka import processes
from honka.memory import collect_garbage_seldom
from honka.message import Message
from honka.progress import note
from honka.web.failures import UNAVAILABLE, failure

# These read what the server keeps, or take no work.
_OWN_PAGES = ("/review", "/pair")
_OWN_FOLDERS = ("/jobs/", "/upload/", "/haiku/contest/", "/static/")
_REQUEST = (
    *("type", "asgi", "http_version", "method", "scheme", "server"),
    *("root_path", "path", "query_string", "headers", "state"),
)
_MOST_BY_DEFAULT = 6

Answer = list[types.Message]


class Workers:
    """Each answers one request at a time. One that is killed is not replaced: threads make a fork unsafe."""

    def __init__(self, pipes: Sequence[Connection]) -> None:
        self._living = set(pipes)
        # The last one used has the fullest caches. None says that no worker is left.
        self._idle: LifoQueue[Connection | None] = LifoQueue()
        for pipe in reversed(pipes):
            self._idle.put(pipe)
        self._threads = ThreadPoolExecutor(len(pipes))

    async def answer(self, scope: Scope) -> Answer | None:
        """None if no worker is left. EOFError if the worker ends before it has answered."""
        request = {name: scope[name] for name in _REQUEST if name in scope}
        return await asyncio.wrap_future(self._threads.submit(self._ask, request))

    def _ask(self, request: Scope) -> Answer | None:
        while pipe := self._idle.get():
            try:
                pipe.send(request)
            except OSError:
                self._lose(pipe)
                continue
            try:
                answer: Answer | str = pipe.recv()
            except (EOFError, OSError):
                self._lose(pipe)
                raise EOFError from None
            self._idle.put(pipe)
            if isinstance(answer, str):
                raise RuntimeError(f"A worker failed:\n{answer}")
            return answer
        self._idle.put(None)
        return None

    def _lose(self, pipe: Connection) -> None:
        self._living.remove(pipe)
        if not self._living:
            self._idle.put(None)


class Delegation:
    """Middleware that hands a request to a worker, if one can answer it."""

    def __init__(self, app: ASGIApp, workers: Workers) -> None:
        self._app, self._workers = app, workers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            answer = await self._workers.answer(scope) if is_for_a_worker(scope) else None
        except EOFError:
            note(killed := Message("serve.worker_killed"))
            await failure(Request(scope), UNAVAILABLE, killed)(scope, receive, send)
            return
        if answer is None:
            await self._app(scope, receive, send)
        for message in answer or ():
            await send(message)


def is_for_a_worker(scope: Scope) -> bool:
    return scope.get("method") == "GET" and not (
        scope["path"] in _OWN_PAGES or scope["path"].startswith(_OWN_FOLDERS)
    )


def worker_count(asked: int | None) -> int:
    """By default one more than the cores, so that none stands idle while a worker waits for a request.

    Call it once the encoder is loaded. A forked process cannot use a GPU that its parent has opened.
    """
    if (torch := sys.modules.get("torch")) and torch.accelerator.is_available():
        return 0
    return min(processes.cores() + 1, _MOST_BY_DEFAULT) if asked is None else asked


@contextmanager
def started(count: int, make_app: Callable[[], ASGIApp]) -> Iterator[Workers | None]:
    """Call it before this process has threads. `make_app` is a module's function, which each worker calls."""
    with ExitStack() as stack:
        pipes = []
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                stack.enter_context(processes.children(1, _work, theirs, make_app))
            pipes.append(ours)
        yield Workers(pipes) if pipes else None


def _work(pipe: Connection, make_app: Callable[[], ASGIApp]) -> None:
    collect_garbage_seldom()
    asyncio.run(_answer_all(pipe, make_app()))


async def _answer_all(pipe: Connection, app: ASGIApp) -> None:
    with suppress(EOFError, OSError):  # The server has ended.
        while True:
            pipe.send(await _answer(app, pipe.recv()))


async def _answer(app: ASGIApp, scope: Scope) -> Answer | str:
    """The messages of the response, or else a traceback for the server's log."""
    answer: Answer = []

    async def receive() -> types.Message:
        return {"type": "http.request"}

    async def send(message: types.Message) -> None:
        answer.append(message)

    try:
        await app(scope, receive, send)
    except Exception:
        return traceback.format_exc()
    return answer
