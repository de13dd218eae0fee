"""`honka worker`: one process a core, each with a procrastinate worker, kept alive by their parent."""

import asyncio
import time
from typing import NoReturn

import psycopg
from procrastinate.exceptions import ConnectorException

from honka import processes
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note
from honka.scanning import batches, queue
from honka.scanning.comparison import read_comparisons
from honka.schema.connection import connect
from honka.schema.opening import is_pooled

_PAUSE = 2.0


def keep_workers(jobs: int) -> NoReturn:
    with connect() as db:
        queue.install(db)
    with processes.children(jobs, _work_for_ever) as started:
        if not started:
            _work_for_ever()
        note(Message("scan.workers_started", pids=[child.pid for child in started]))
        while True:
            time.sleep(_PAUSE)
            for place, child in enumerate(started):
                if not child.is_alive():
                    started[place] = processes.start(_work_for_ever)
                    note(Message("scan.worker_replaced", old=child.pid, new=started[place].pid))


def _work_for_ever() -> NoReturn:
    """Outlast a lost database or a scan with another model, and say why it waits only once."""
    said = None
    while True:
        try:
            with connect() as db:
                queue.install(db)
                # Taking jobs that it cannot do would keep them from the workers that can.
                for pk, form in db.execute("SELECT DISTINCT comparison, form FROM scan_batch").fetchall():
                    for comparison in read_comparisons(db, pk):
                        batches.check_model(db, comparison, form)
            said = None
            # psycopg refuses the loop that Windows has by default.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(queue.work(pooled=is_pooled(db)))
        except (HonkaError, ConnectorException, psycopg.OperationalError) as error:
            message = Message(
                "scan.worker_waits",
                fault=error if isinstance(error, HonkaError) else Message("scan.connection_lost"),
            )
            if message != said:
                note(message)
            said = message
        time.sleep(_PAUSE)
