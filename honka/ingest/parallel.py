"""Mapping a function over batches on several cores."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from honka.errors import HonkaError

T = TypeVar("T")
_MOST_WORKERS = 4
"""Each fills up to 400 MB with the reader's caches."""
_inherited: Callable[[int], Any]


def in_parallel(work: Callable[[int], T], batches: Sequence[int]) -> Iterator[T]:
    """`work` of each batch number, in order. It must not use the database.

    Workers are forked, so they share what `work` refers to and a caller's script needs no `__main__` guard.
    Only Linux forks safely. Elsewhere the work is done in this process.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if cores == 1 or multiprocessing.current_process().daemon:
        yield from map(work, batches)
        return
    pool = ProcessPoolExecutor(
        min(cores, _MOST_WORKERS), multiprocessing.get_context("fork"), _start, (work,)
    )
    try:
        with warnings.catch_warnings():
            # The other thread draws the progress bar, and workers draw nothing.
            warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
            results = pool.map(_run, batches)
        yield from results
    except BrokenProcessPool as error:
        raise HonkaError("general.worker_killed") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[int], Any]) -> None:
    global _inherited
    _inherited = work
    gc.freeze()  # a collection would touch, and so copy, every page that is shared with the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(batch: int) -> Any:
    return _inherited(batch)


def _end_with_parent() -> None:
    """An orphan would hold the parent's connection open, and with it the lock on loading."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
