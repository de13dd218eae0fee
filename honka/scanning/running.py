"""Running the batches of a planned scan, on every core."""

import time
from contextlib import suppress

from threadpoolctl import threadpool_limits

from honka.errors import HonkaError
from honka.message import Message
from honka.processes import children
from honka.progress import bar, note
from honka.scanning import batches
from honka.schema.connection import connect
from honka.schema.statements import Connection

_PAUSE = 0.05
_LONGEST_PAUSE = 1.0
# A batch takes a second or so. After this long, whoever holds the last ones is stopped or cut off.
_PATIENCE = 30.0


def run_batches(db: Connection, comparisons: list[int], jobs: int) -> None:
    """Return when no batch is left. This process is one of the `jobs`. With none, workers do them all."""
    waiting, texts = batches.waiting(db, comparisons)
    assistants = max(min(jobs, len(waiting)) - 1, 0)
    if waiting and not jobs:
        note(Message("scan.left_to_workers", count=len(waiting)))
    with (
        children(assistants, _assist, comparisons),
        threadpool_limits(1),
        bar("Scanning", texts) as advance,
    ):
        progressed = time.monotonic()
        while waiting:
            if not (jobs and batches.do_next(db, comparisons)):
                idle = time.monotonic() - progressed
                if jobs and idle > _PATIENCE:
                    batches.do(db, waiting[0], take_over=True)
                else:
                    time.sleep(min(_PAUSE + idle / 10, _LONGEST_PAUSE))
            waiting, left = batches.waiting(db, comparisons)
            if left != texts:
                advance(texts - left)
                texts, progressed = left, time.monotonic()
    if assistants:
        db.execute(
            "ANALYZE (SKIP_LOCKED) "
            "pair (borrower, source, source_work, score, kind, relation, first_scan, comparison)"
        )


def _assist(comparisons: list[int]) -> None:
    """Do batches until none is free. The parent does the rest, and reports any failure."""
    with suppress(HonkaError), connect() as db:
        while batches.do_next(db, comparisons):
            pass
