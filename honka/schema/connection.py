"""Connections to a database that is running and migrated, kept for reuse."""

import atexit
import os
import selectors
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from psycopg.pq import TransactionStatus

from honka.schema import address, version
from honka.schema.failures import explained
from honka.schema.opening import open_connection
from honka.schema.statements import Connection

# Not psycopg_pool, whose threads do not survive a fork and which reports a wrong password as a timeout.
_idle: deque[tuple[str, Connection]] = deque()
_MOST_IDLE = 24


@contextmanager
def connect() -> Iterator[Connection]:
    """An autocommit connection for this block alone, with the server started and migrated as needed."""
    target = address.url()
    with explained():
        db = _reuse(target) or _open_migrated()
        try:
            yield db
        finally:
            if db.info.transaction_status == TransactionStatus.IDLE and len(_idle) < _MOST_IDLE:
                _idle.append((target, db))
            else:
                db.close()


@atexit.register
def close_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop()[1].close()


def _open_migrated() -> Connection:
    db = open_connection()
    try:
        if not version.is_current(db):
            from honka.schema.migrate import upgrade

            upgrade()
    except BaseException:
        db.close()
        raise
    return db


def _reuse(target: str) -> Connection | None:
    with suppress(IndexError):
        while True:
            opened_for, db = _idle.pop()
            if opened_for == target and not _was_dropped(db):
                return db
            db.close()
    return None


def _was_dropped(db: Connection) -> bool:
    """A server speaks to an idle client only to part from it, so this needs no round trip."""
    with selectors.DefaultSelector() as selector:
        selector.register(db.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))


if hasattr(os, "register_at_fork"):
    # A child forgets its parent's connections. psycopg closes one only in the process that opened it.
    os.register_at_fork(after_in_child=_idle.clear)
