"""What a process remembers of the index. A small load takes from it only what that load changed."""

import mmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.vectors import Vectors
from honka.engine.index.window import WINDOW, Windows
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_CHANGES_KEPT = 50


class Posting(NamedTuple):
    weight: float
    windows: NDArray[np.int32]


class IndexState(NamedTuple):
    version: str
    digest: str
    """Of the corpora's revisions."""
    last_change: str | None
    size: int
    """One more than the highest pk of a window."""
    corpora: list[str]


class IndexChange(NamedTuple):
    terms: list[int]
    windows: list[int]
    """The pks of those that were deleted, which new ones may have taken."""
    corpora: list[str]


class Cache:
    """Threads share it without a lock: each fills in the same values, and marks them only afterwards."""

    def __init__(self, state: IndexState) -> None:
        self.state = state
        self.postings: dict[int, Posting] = {}
        self.corpus_of = np.zeros(state.size, np.int32)
        self.windows = _sparse_windows(state.size)
        self.fetched = np.zeros(state.size, bool)
        self.vectors: dict[str, tuple[NDArray[np.intp], Vectors]] = {}
        self.word_forms: dict[int, Any] = {}
        self.classics: NDArray[np.int32] | None = None
        self.renown: NDArray[np.float64] | None = None
        self.snapshots = 0
        self.derived: tuple[object, Any] = (None, None)

    def inherit(self, old: "Cache", changes: list[IndexChange]) -> None:
        """Copy what still holds. Searches that began before the changes go on using the old cache."""
        self.postings, self.vectors, fetched = old.postings.copy(), old.vectors.copy(), old.fetched.copy()
        for change in changes:
            for term in change.terms:
                self.postings.pop(term, None)
            for corpus in change.corpora:
                self.vectors.pop(corpus, None)
            fetched[[pk for pk in change.windows if pk < len(fetched)]] = False
        self.snapshots = old.snapshots
        kept = np.flatnonzero(fetched)
        self.windows[kept], self.fetched[kept] = old.windows[kept], True
        place_of = {name: place for place, name in enumerate(self.state.corpora)}
        places, size = [place_of.get(name, 0) for name in old.state.corpora], self.state.size
        self.corpus_of[: old.state.size] = np.array(places or [0])[old.corpus_of[:size]]


def _sparse_windows(size: int) -> Windows:
    """Zeros. NumPy's own come in pages of 2 MB, so a few scattered windows would claim hundreds of MB."""
    return np.frombuffer(mmap.mmap(-1, size * WINDOW.itemsize, access=mmap.ACCESS_COPY), WINDOW)


_latest: Cache | None = None


def cache_for(db: Connection, state: IndexState) -> Cache:
    global _latest
    old = _latest
    if old and old.state == state:
        return old
    cache = Cache(state)
    if old and old.state.version == state.version:
        rows = db.execute(_SQL["since"], [old.state.last_change], binary=True).fetchall()
        changes = [IndexChange(*row) for row in rows[1:] if row[0] is not None]
        if len(changes) == len(rows) - 1:
            cache.inherit(old, changes)
    _latest = cache
    return cache


def record_change(db: Connection, change: IndexChange | None) -> None:
    """None stands for a change so large that every cache should start afresh."""
    db.execute(_SQL["record"], [*(change or (None, None, None)), _CHANGES_KEPT])
