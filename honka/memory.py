"""Garbage collection and freed memory, around a large piece of work."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_garbage_seldom() -> None:
    """For honka's own processes. At Python's rate, collecting takes a quarter of their time."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """For work that makes many small objects and no cycles, where collecting takes a quarter of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled and not gc.get_freeze_count():
            # This files the new objects as old. Three collections would otherwise go through them all.
            gc.freeze()
            gc.unfreeze()
        if enabled:
            gc.enable()


def return_free_memory() -> None:
    """To the system. glibc keeps what a large piece of work has freed, which another process may need."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
