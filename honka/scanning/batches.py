"""Doing one batch. Any process on any machine may, and none can do it twice or leave it half done."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot, open_snapshot
from honka.engine.rank.ranker import current_ranker
from honka.errors import HonkaError
from honka.memory import without_garbage_collection
from honka.scanning import prose
from honka.scanning.comparison import Comparison, current_revision, read_comparisons
from honka.scanning.findings import Findings, store
from honka.scanning.poems import scan_poems
from honka.scanning.verses import scan_verses
from honka.schema.locks import claim_batch, hold_off_loads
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
    # Asking first is cheaper than opening a snapshot to find the batch claimed.
    return claim_batch(db, batch) and do(db, batch, take_over=False)


def do(db: Connection, batch: int, *, take_over: bool) -> bool:
    """Work from a snapshot, and start again if a load or other settings overtake it before it is stored.

    False if another process has claimed it. A claim only spares double work, and ends with its transaction.
    """
    while row := db.execute(_SQL["batch"], [batch]).fetchone():
        pk, form, entries = row
        for comparison in read_comparisons(db, pk):
            # Before the snapshot is opened, since another release would rebuild the index its own way.
            check_model(db, comparison, form)
            with _with_cheap_allocation():
                with open_snapshot(db) as snapshot:
                    if not (claim_batch(db, batch) or take_over):
                        return False
                    revision = current_revision(db)
                    findings = _find(snapshot, comparison, form, entries)
                if _store(db, batch, comparison, form, revision, findings):
                    return True
    return True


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
    with without_garbage_collection():
        yield


def _find(snapshot: IndexSnapshot, comparison: Comparison, form: str, entries: list[int]) -> Findings:
    if form == "prose":
        return prose.scan_passages(snapshot, comparison, entries)
    if form == "haiku":
        return scan_verses(snapshot, comparison, entries)
    return scan_poems(snapshot, current_ranker(snapshot.db), comparison, entries)


def _store(
    db: Connection, batch: int, comparison: Comparison, form: str, revision: int, findings: Findings
) -> bool:
    with db.transaction():
        claim_batch(db, batch)
        hold_off_loads(db)
        if (
            read_comparisons(db, comparison.pk, "FOR SHARE") != [comparison]
            or current_revision(db) != revision
        ):
            return False
        if db.execute("DELETE FROM scan_batch WHERE pk = %s", [batch]).rowcount:
            store(db, comparison, form, revision, findings)
    return True
