"""Doing one batch. Any process on any machine may, and none can do it twice or leave it half done."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from honka.engine.index.snapshot import open_snapshot
from honka.engine.rank.ranker import current_ranker
from honka.errors import HonkaError
from honka.scanning import prose
from honka.scanning.comparison import Comparison, current_revision, read_comparisons
from honka.scanning.findings import store
from honka.scanning.poems import scan_poems
from honka.schema.locks import hold_off_loads
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_LARGE_BLOCK = 30 << 20


class OtherModelError(HonkaError):
    """The scan was planned with a model that this process does not have."""


def waiting(db: Connection, comparisons: list[int]) -> tuple[list[int], int]:
    """The batches that are not done, and how many texts they hold."""
    [(batches, texts)] = db.execute(_SQL["waiting"], [comparisons])
    return batches or [], texts or 0


def do_next(db: Connection, comparisons: list[int]) -> bool:
    """Do a batch that no other process is doing. False if there is none."""
    return any(do_if_free(db, batch) for batch in waiting(db, comparisons)[0])


def do_if_free(db: Connection, batch: int) -> bool:
    with _claim(db, batch) as claimed:
        if claimed:
            do(db, batch)
    return claimed


def do(db: Connection, batch: int) -> None:
    """Work from a snapshot, and start again if a load or other settings overtake it before it is stored."""
    while row := db.execute(_SQL["batch"], [batch]).fetchone():
        pk, form, entries = row
        for comparison in read_comparisons(db, pk):
            # Before the snapshot is opened, since another release would rebuild the index its own way.
            check_model(db, comparison, form)
            if _attempt(db, batch, comparison, form, entries):
                return


def check_model(db: Connection, comparison: Comparison, form: str) -> None:
    if comparison.model != current_ranker(db).version or (
        form == "prose" and prose.version(db, comparison) not in (comparison.prose_model, "")
    ):
        raise OtherModelError("scan.other_model")


@contextmanager
def _with_cheap_allocation() -> Iterator[None]:
    """Avoid page faults and garbage collection, which would take a quarter of the time of a batch."""
    # Having once freed a block this large, glibc keeps smaller ones for reuse (see mallopt(3)).
    np.empty(_LARGE_BLOCK, np.uint8)
    # A batch makes many small objects and no cycles.
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_with_cheap_allocation()
def _attempt(db: Connection, batch: int, comparison: Comparison, form: str, entries: list[int]) -> bool:
    with open_snapshot(db) as snapshot:
        revision = current_revision(db)
        if form == "prose":
            findings = prose.scan_passages(snapshot, comparison, entries)
        else:
            findings = scan_poems(snapshot, current_ranker(db), comparison, entries)
    with db.transaction():
        hold_off_loads(db)
        if (
            read_comparisons(db, comparison.pk, "FOR SHARE") != [comparison]
            or current_revision(db) != revision
        ):
            return False
        if db.execute("DELETE FROM scan_batch WHERE pk = %s", [batch]).rowcount:
            store(db, comparison, form == "prose", revision, findings)
    return True


@contextmanager
def _claim(db: Connection, batch: int) -> Iterator[bool]:
    """A lock that only avoids double work. It ends with the connection, so a dead process holds none."""
    [(claimed,)] = db.execute(_SQL["claim"], [batch])
    try:
        yield claimed
    finally:
        if claimed and not db.closed:
            db.execute(_SQL["release"], [batch])
