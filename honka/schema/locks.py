"""Every advisory lock that honka takes.

Each lasts until its transaction ends. A session's lock would outlive its client behind a pooler.
"""

from enum import StrEnum

from honka.schema.statements import Connection


class Lock(StrEnum):
    """Releases that share a database must agree on these names."""

    MIGRATE = "honka.migrate"
    """Changing tables, views and functions."""
    LOAD = "honka.load"
    """Changing corpora and their indexes."""
    IMPORT = "honka.import"
    """Importing a file of verdicts."""
    SCAN = "honka.scan"
    """Planning a scan."""
    BATCH = "honka.batch"
    """Doing one batch of a scan. Each batch has its own."""
    QUEUE = "honka.queue"
    """Making or filling the workers' queue."""
    KEEP = "honka.keep"
    """Storing generated haiku. No unique index can keep out repeats, since 0.1.0 stored some."""


def taking(lock: Lock) -> str:
    """The statement that waits for a lock, and keeps others out until the transaction ends."""
    return f"SELECT pg_advisory_xact_lock(hashtext('{lock}'))"


def take(db: Connection, lock: Lock) -> None:
    db.execute(taking(lock))


def lock_for_loading(db: Connection) -> None:
    """Wait for any other load, and keep others out until this transaction ends."""
    take(db, Lock.LOAD)


def hold_off_loads(db: Connection) -> None:
    """Wait for a load in progress, and let none start before this transaction ends."""
    db.execute(f"SELECT pg_advisory_xact_lock_shared(hashtext('{Lock.LOAD}'))")


def claim_batch(db: Connection, batch: int) -> bool:
    """Take a batch's lock, unless another transaction has it. Outside a transaction this only asks."""
    statement = f"SELECT WHERE pg_try_advisory_xact_lock(hashtext('{Lock.BATCH}'), %s::integer)"
    return bool(db.execute(statement, [batch % 2**31]).rowcount)
