"""The procrastinate queue through which workers on any machine take a scan's batches.

The table scan_batch says what is to be done. The queue only shares it out, so it can be dropped at any time.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import procrastinate
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from procrastinate.types import JSONDict
from psycopg import AsyncConnection, sql
from psycopg_pool import AsyncConnectionPool

from honka.scanning import batches
from honka.schema import address
from honka.schema.connection import connect
from honka.schema.locks import Lock, take, taking
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_BATCH, _SWEEP = "honka.batch", "honka.sweep"
_EVERY_TWO_SECONDS = "* * * * * */2"
_HEARTBEAT = 2.0
_POLL = 1.0
# A worker that is wrongly taken for dead does no harm, since no batch can be stored twice.
_SILENCE = 10.0
_FORGET_WORKER = 600.0


def install(db: Connection) -> None:
    """Make the queue's tables, in a schema of their own, or make them anew for another procrastinate."""
    wanted = f"The queue of honka worker, for procrastinate {version('procrastinate')}. It can be dropped."
    with db.transaction():
        take(db, Lock.QUEUE)
        if db.execute(_SQL["installed"]).fetchall() != [(wanted,)]:
            db.execute(_SQL["make_schema"])
            db.execute(SchemaManager.get_schema())
            db.execute(sql.SQL("COMMENT ON SCHEMA honka_queue IS {}").format(wanted))


class _QueuePool(AsyncConnectionPool):
    """procrastinate names no schema. Behind a pooler, a search path holds only within a transaction."""

    @asynccontextmanager
    async def connection(self, timeout: float | None = None) -> AsyncIterator[AsyncConnection]:
        async with super().connection(timeout) as db:
            await db.execute("SET LOCAL search_path = honka_queue")
            yield db


async def work(*, pooled: bool) -> None:
    """Take jobs until one fails or the database is lost, and then raise that failure."""
    connector = procrastinate.PsycopgConnector(
        pool_factory=_QueuePool,
        conninfo=address.url(),
        kwargs={"prepare_threshold": None} if pooled else {},
        min_size=1,
        max_size=2,
    )
    app = procrastinate.App(connector=connector)
    failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @app.task(name=_BATCH)
    async def do_batch(batch: int) -> None:
        try:
            await asyncio.to_thread(_do, batch)
        except Exception as error:
            failure.set_exception(error)

    @app.periodic(cron=_EVERY_TWO_SECONDS)
    @app.task(name=_SWEEP, priority=1)
    async def sweep(timestamp: int) -> None:
        """procrastinate retries a dead worker's job only when a task tells it to."""
        for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=_SILENCE):
            await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)
        async with connector.pool.connection() as db:
            await db.execute(taking(Lock.QUEUE))
            if unqueued := await asyncio.to_thread(_unqueued):
                await do_batch.batch_defer_async(*unqueued)

    # Its log would repeat each failure with a traceback.
    for name in ("procrastinate", "psycopg.pool"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    async with app.open_async():
        running = asyncio.create_task(
            app.run_worker_async(
                delete_jobs="always",
                listen_notify=not pooled,  # LISTEN needs a session of its own
                fetch_job_polling_interval=_POLL,
                install_signal_handlers=False,
                update_heartbeat_interval=_HEARTBEAT,
                stalled_worker_timeout=_FORGET_WORKER,
            )
        )
        await asyncio.wait([running, failure], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    if failure.done():
        failure.result()


def _do(batch: int) -> None:
    with connect() as db:
        batches.do_if_free(db, batch)


def _unqueued() -> list[JSONDict]:
    with connect() as db:
        return [{"batch": batch} for (batch,) in db.execute(_SQL["unqueued"], [_BATCH])]
