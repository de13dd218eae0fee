"""Running the staff's own SQL, which only reads unless they ask to write."""

import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from psycopg import errors

from honka.errors import HonkaError
from honka.schema import address
from honka.schema.embedded.paths import OWNER, READER
from honka.schema.failures import explained, summary
from honka.schema.opening import is_pooled, open_at, open_connection
from honka.schema.statements import Connection

Parameters = Sequence[Any] | Mapping[str, Any] | None

# A read-only transaction still allows COPY TO PROGRAM, also in a DO block. A nested comment could hide it.
_QUERY = re.compile(
    r"(?:[\s(]|--[^\r\n]*+|/\*(?:(?!/\*|\*/).)*+\*/)*+(?:select|with|values|table|explain|show)\b",
    re.IGNORECASE | re.DOTALL,
)
_NO_SUPERUSER = "pg_read_all_data"
"""What a superuser's login becomes while it reads, so that it cannot touch the server's files."""


class Rows(list[dict[str, Any]]):
    """A statement's result: a list with one dict a row."""

    columns: Sequence[str] = ()
    status: str = ""
    """PostgreSQL's own summary, such as `UPDATE 3`."""


def run(statement: str, parameters: Parameters, *, write: bool) -> Rows:
    if not statement.strip() or "\0" in statement:
        raise HonkaError("sql.empty")
    if not (write or _QUERY.match(statement)):
        raise HonkaError("sql.not_a_query")
    refusals = errors.ReadOnlySqlTransaction, errors.InsufficientPrivilege
    try:
        # A connection of its own, so that no setting or lock outlives the statement.
        with explained(() if write else refusals), open_connection(OWNER if write else READER) as db:
            return (_write if write else _read)(db, statement, parameters)
    except refusals as error:
        raise HonkaError("sql.read_only", reason=summary(error)) from error
    except psycopg.Error as error:
        if "multiple commands" in summary(error):
            raise HonkaError("sql.several_statements") from error
        if hint := error.diag.message_hint:
            raise HonkaError("sql.failed_with_hint", reason=summary(error), hint=hint) from error
        raise HonkaError("sql.failed", reason=summary(error)) from error


def open_psql(*, write: bool) -> int:
    """Run psql on this terminal, and give its exit status."""
    from honka.schema import clients

    role = OWNER if write else READER
    options = ""
    if not write:
        with explained(), open_connection(role) as db:
            demotion = f" -c role={_NO_SUPERUSER}" if _is_superuser(db) else ""
            options = f"-c default_transaction_read_only=on{demotion}"
            if is_pooled(db) and not _is_read_only(address.with_options(address.url(role), options)):
                raise HonkaError("server.psql_through_pooler")
    dbname, environment = clients.login(address.with_options(address.url(role), options))
    psql = (not address.embedded() and shutil.which("psql")) or clients.program("psql")
    with subprocess.Popen([psql, dbname], env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # Ctrl-C is psql's, which cancels its query and carries on


def _is_read_only(target: str) -> bool:
    """PgBouncer refuses a client's options or, if so configured, drops them without a word."""
    with suppress(psycopg.OperationalError), open_at(target) as db:
        [(setting,)] = db.execute("SHOW transaction_read_only")
        return setting == "on" and not _is_superuser(db)
    return False


def _write(db: Connection, statement: str, parameters: Parameters) -> Rows:
    # A cursor opens no transaction, even behind a pooler, and VACUUM refuses to run in one.
    return _rows(db.cursor().execute(statement, parameters))


def _read(db: Connection, statement: str, parameters: Parameters) -> Rows:
    db.read_only = True
    with db.transaction(force_rollback=True):
        # The first query of a transaction also fixes it as read-only for good.
        db.execute("SELECT set_config('role', %s, true) WHERE %s", [_NO_SUPERUSER, _is_superuser(db)])
        # In a pipeline the server parses one statement at most, which rules out `SELECT 1; COMMIT; DELETE …`.
        with db.pipeline():
            cursor = db.execute(statement, parameters)
        return _rows(cursor)


def _is_superuser(db: Connection) -> bool:
    return db.info.parameter_status("is_superuser") == "on"


def _rows(cursor: psycopg.Cursor[tuple[Any, ...]]) -> Rows:
    while cursor.nextset():
        pass
    rows = Rows()
    rows.status = cursor.statusmessage or ""
    if cursor.description:
        rows.columns = _distinct(column.name for column in cursor.description)
        rows.extend(dict(zip(rows.columns, row, strict=True)) for row in cursor)
    return rows


def _distinct(names: Iterable[str]) -> list[str]:
    """A join gives two columns named id, and a dict would keep only one."""
    found: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in range(2, len(found) + 2))
        found.append(next(free for free in (name, *numbered) if free not in found))
    return found
