"""Child processes that use one core each and end when their parent does, however it ends.

They are new interpreters. A fork is unsafe beside threads, and multiprocessing's spawn would run the
caller's script again.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(module: str, *arguments: object) -> subprocess.Popen[bytes]:
    """Run a module that calls `end_with_parent`."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *map(str, arguments)],
        env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is for the parent to answer.
    )


@contextmanager
def children(count: int, module: str, *arguments: object) -> Iterator[list[subprocess.Popen[bytes]]]:
    """Whatever is in the list when the block ends is killed."""
    started: list[subprocess.Popen[bytes]] = []
    try:
        started.extend(start(module, *arguments) for _ in range(count))
        yield started
    finally:
        for child in started:
            with child:
                child.kill()


def end_with_parent() -> None:
    """Only the parent holds the other end of standard input, so that closes when it dies."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
