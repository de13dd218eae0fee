"""Child processes that use one core each, leave Ctrl-C to their parent, and end when it does.

On Linux they are forked, which is quick and shares the parent's lexicon and index. Elsewhere a fork is
unsafe, so loky starts new interpreters. Neither way runs the caller's script again.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

import psutil
from threadpoolctl import threadpool_limits

from honka.errors import HonkaError

T = TypeVar("T")
_FORKS = sys.platform == "linux"
_MOST_MAPPING = 4
"""Each child fills up to 400 MB with the reader's caches."""
_QUEUED_FOR_EACH = 3
_AHEAD_FOR_EACH = 8
_WATCH_SECONDS = 0.1
_inherited: Callable[[int], Any]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(function: Callable[..., object], *arguments: object) -> BaseProcess:
    """Call a module's function in a child."""
    child: BaseProcess = _context().Process(target=run_as_child, args=(os.getpid(), function, arguments))
    with _forking_beside_threads():
        child.start()
    return child


@contextmanager
def children(count: int, function: Callable[..., object], *arguments: object) -> Iterator[list[BaseProcess]]:
    """Start some, unless this process may have none. Whatever is in the list at the end is killed."""
    started: list[BaseProcess] = []
    try:
        started.extend(start(function, *arguments) for _ in range(count if _may_have_children() else 0))
        yield started
    finally:
        for child in started:
            child.terminate()  # loky's processes have no kill()
            child.join()


def interpreter(module: str, *arguments: str) -> dict[str, Any]:
    """For `subprocess`: a new interpreter that runs a module, and finds what this one finds."""
    return {
        "args": [sys.executable, "-P", "-m", module, *arguments],
        "env": os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    }


def in_parallel(work: Callable[[int], T], batches: Sequence[int], *, here_too: bool = False) -> Iterator[T]:
    """`work` of each batch number, in order. It must not use a connection that this process opened.

    Only a fork shares what `work` refers to, so without one the work is done in this process.
    With `here_too`, this process takes one child's place. It then keeps what the work has cached, and the
    children of the next call inherit that.
    """
    if cores() == 1 or not (_FORKS and _may_have_children()):
        yield from map(work, batches)
        return
    workers = min(cores(), _MOST_MAPPING) - here_too
    pool = ProcessPoolExecutor(workers, _context(), run_as_child, (os.getpid(), _inherit, (work,)))
    try:
        yield from (
            _shared_with(pool, workers, work, batches) if here_too else _left_to(pool, workers, batches)
        )
    except BrokenProcessPool as error:
        raise HonkaError("general.worker_killed") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _left_to(pool: ProcessPoolExecutor, workers: int, batches: Sequence[int]) -> Iterator[Any]:
    """Unlike `pool.map`, it runs only a little ahead of the caller, so that results do not pile up."""
    results: deque[Future[Any]] = deque()
    for batch in batches:
        with _forking_beside_threads():
            results.append(pool.submit(_run, batch))
        if len(results) > _AHEAD_FOR_EACH * workers:
            yield results.popleft().result()
    yield from (result.result() for result in results)


def _shared_with(
    pool: ProcessPoolExecutor, workers: int, work: Callable[[int], T], batches: Sequence[int]
) -> Iterator[T]:
    """A batch is done here if the children have enough to go on with."""
    results: deque[Future[T]] = deque()
    for place, batch in enumerate(batches):
        queued = min(_QUEUED_FOR_EACH * workers, len(batches) - place)  # so that all end together
        if sum(not result.done() for result in results) < queued:
            with _forking_beside_threads():
                results.append(pool.submit(_run, batch))
        else:
            results.append(Future())
            results[-1].set_result(work(batch))
        while results and results[0].done():
            yield results.popleft().result()
    yield from (result.result() for result in results)


def _context() -> Any:
    if _FORKS:
        return multiprocessing.get_context("fork")
    from loky.backend import get_context

    return get_context("loky")


def _may_have_children() -> bool:
    """A worker of a caller's own multiprocessing.Pool may not."""
    return not multiprocessing.current_process().daemon


@contextmanager
def _forking_beside_threads() -> Iterator[None]:
    """The other thread draws the progress bar, and children draw nothing."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
        yield


def run_as_child(parent: int, function: Callable[..., object], arguments: tuple[object, ...]) -> None:
    """What every child runs first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # a collection would touch, and so copy, every page that is shared with the parent
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    threadpool_limits(1)
    function(*arguments)


def _end_with(parent: int) -> None:
    """An orphan would hold the parent's connection open, and with it the lock on loading."""
    # Not by os.getppid(), which on Windows stays the same when the parent ends.
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _inherit(work: Callable[[int], Any]) -> None:
    global _inherited
    _inherited = work


def _run(batch: int) -> Any:
    return _inherited(batch)
