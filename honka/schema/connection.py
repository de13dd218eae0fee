"""Connections to a database that is running and migrated, kept for reuse."""

import atexit
import os
import selectors
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg.pq import TransactionStatus

from honka.errors import UnavailableError
from honka.schema import address, version
from honka.schema.address import url as url
from honka.schema.embedded.paths import OWNER
from honka.schema.failures import explained, summary
from honka.schema.statements import Connection

_SESSION = "SET jit = off; SET hnsw.iterative_scan = strict_order"
_DEFAULTS = {"connect_timeout": "10", "fallback_application_name": "honka"}

# Not psycopg_pool, whose threads do not survive a fork and which reports a wrong password as a timeout.
_idle: deque[tuple[str, Connection]] = deque()
_MOST_IDLE = 24


@contextmanager
def connect() -> Iterator[Connection]:
    """An autocommit connection for this block alone, with the server started and migrated as needed."""
    target = url()
    with explained():
        db = _reuse(target) or _open_migrated()
        try:
            yield db
        finally:
            if db.info.transaction_status == TransactionStatus.IDLE and len(_idle) < _MOST_IDLE:
                _idle.append((target, db))
            else:
                db.close()


def open_connection(embedded_role: str = OWNER) -> Connection:
    """A new connection for the caller to close, to a database that may not be migrated."""
    if layout := address.embedded():
        with suppress(psycopg.OperationalError):
            return open_at(layout.url(embedded_role))

        from honka.schema.embedded import server

        with explained():
            server.start(layout)
            return open_at(layout.url(embedded_role))
    try:
        return open_at(url())
    except psycopg.Error as error:
        raise UnavailableError(
            f"Cannot connect to the database that HONKA_DATABASE_URL names: {summary(error)}. "
            "Check its host, port, database, user and password, or unset it to use the embedded database."
        ) from None


def open_at(target: str) -> Connection:
    conninfo = psycopg.conninfo.make_conninfo(**{**_DEFAULTS, **address.parameters(target)})
    db = psycopg.connect(conninfo, autocommit=True, client_encoding="UTF8")
    db.execute(_SESSION)
    return db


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
