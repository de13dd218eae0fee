"""Opening one connection, to the server itself or through a pooler such as PgBouncer."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

from honka.errors import UnavailableError
from honka.schema import address
from honka.schema.embedded.paths import OWNER
from honka.schema.failures import explained, summary
from honka.schema.statements import Connection

_SETTINGS = "SET {0} jit = off; SET {0} hnsw.iterative_scan = strict_order"
_DEFAULTS = {"connect_timeout": "10", "fallback_application_name": "honka"}
_PROBES = 10


class _Connection(psycopg.Connection[tuple[Any, ...]]):
    """A pooler may give each transaction another session, which other clients use in between.

    Behind one, nothing is prepared, and the settings are made in each transaction and end with it.
    """

    pooled = False

    @contextmanager
    def transaction(self, *args: Any, **options: Any) -> Iterator[psycopg.Transaction]:
        needs_settings = self._lacks_settings()
        with super().transaction(*args, **options) as transaction:
            if needs_settings:
                self.execute(_SETTINGS.format("LOCAL"))
            yield transaction

    def execute(self, *args: Any, **options: Any) -> psycopg.Cursor[tuple[Any, ...]]:
        with self.transaction() if self._lacks_settings() else nullcontext():
            return super().execute(*args, **options)

    def _lacks_settings(self) -> bool:
        return self.pooled and self.autocommit and self.info.transaction_status == TransactionStatus.IDLE


def open_connection(embedded_role: str = OWNER) -> Connection:
    """A new connection for the caller to close, to a database that may not be migrated."""
    if paths := address.embedded():
        with suppress(psycopg.OperationalError):
            return open_at(paths.url(embedded_role))

        from honka.schema.embedded import server

        with explained():
            server.start(paths)
            return open_at(paths.url(embedded_role))
    try:
        return open_at(address.url())
    except psycopg.Error as error:
        raise UnavailableError("database.cannot_connect", reason=summary(error)) from None


def open_at(target: str) -> Connection:
    conninfo = psycopg.conninfo.make_conninfo(**{**_DEFAULTS, **address.parameters(target)})
    db = _Connection.connect(conninfo, autocommit=True, client_encoding="UTF8")
    # A pooler has no one process to announce, so it makes up an id.
    if _process_id(db) == db.info.backend_pid:
        db.execute(_SETTINGS.format("SESSION"))
    else:
        db.pooled, db.prepare_threshold = True, None
    return db


def is_pooled(db: Connection) -> bool:
    """Whether a pooler or a proxy, of any mode, stands between this connection and the server."""
    return isinstance(db, _Connection) and db.pooled


def shares_sessions(db: Connection) -> bool:
    """Whether that pooler is in transaction mode: it moves a client between sessions, or lends one to two."""
    if not is_pooled(db):
        return False
    with open_connection() as other:
        ours, theirs = zip(*((_process_id(db), _process_id(other)) for _ in range(_PROBES)), strict=True)
    return len(set(ours)) > 1 or ours[0] in theirs


def _process_id(db: Connection) -> int:
    [(found,)] = db.execute("SELECT pg_backend_pid()")
    return int(found)
