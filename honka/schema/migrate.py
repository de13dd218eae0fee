"""Bringing a database up to this release: tables by Alembic, then views, functions and the staff role."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from psycopg import errors, sql

from honka import __version__
from honka.errors import HonkaError
from honka.schema import requirements, version
from honka.schema.embedded.paths import READER
from honka.schema.failures import explained, summary
from honka.schema.locks import Lock, take
from honka.schema.models import Base
from honka.schema.opening import open_connection
from honka.schema.statements import Connection

TABLES = (*Base.metadata.tables, "alembic_version")


def upgrade() -> None:
    """All in one transaction, so that an interrupted upgrade leaves the database as it was."""
    with migrating() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(version.MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        define(connection)


@contextmanager
def migrating() -> Iterator[sqlalchemy.Connection]:
    """A transaction on a database that honka may change, in which no other process is migrating."""
    with setting_up(), open_connection() as db:
        db.autocommit = False
        engine = sqlalchemy.create_engine(
            "postgresql+psycopg://", creator=lambda: db, poolclass=sqlalchemy.NullPool
        )
        try:
            with engine.begin() as connection:
                take(db, Lock.MIGRATE)
                requirements.check_server(db)
                requirements.check_not_newer(db)
                yield connection
        except sqlalchemy.exc.DBAPIError as error:
            raise error.orig or error from None


@contextmanager
def setting_up() -> Iterator[None]:
    """Explain the ways in which changing the schema fails."""
    try:
        with explained(passing=(errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction)):
            yield
    except (errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction) as error:
        reason = summary(error)
        raise HonkaError(
            "database.needs_superuser" if "extension" in reason else "database.needs_owner", reason=reason
        ) from error
    except psycopg.Error as error:
        raise HonkaError("database.set_up_failed", reason=summary(error)) from error


def define(connection: sqlalchemy.Connection) -> None:
    """Create or replace the views and functions, and record that this release did so."""
    db = cast(Connection, connection.connection.driver_connection)
    for script in version.definitions():
        db.execute(script)
    _admit_staff(db)
    db.cursor().executemany(
        "INSERT INTO state VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        [("schema", version.digest()), ("release", __version__)],
    )


def _admit_staff(db: Connection) -> None:
    """Let the staff role read what is honka's, and nothing else that the database may hold."""
    reader = sql.Identifier(READER)
    # Where the owner may not create roles, there is none until an administrator makes it.
    with (
        suppress(errors.InsufficientPrivilege, errors.DuplicateObject, errors.UniqueViolation),
        db.transaction(),
    ):
        db.execute(sql.SQL("CREATE ROLE {} NOLOGIN").format(reader))
    if db.execute("SELECT FROM pg_roles WHERE rolname = %s", [READER]).rowcount:
        views = re.findall(r"CREATE OR REPLACE VIEW (\w+)", "".join(version.definitions()))
        found = db.execute(
            "SELECT name FROM unnest(%s::text[]) name WHERE to_regclass(name) IS NOT NULL",
            [[*TABLES, *views]],
        )
        relations = sql.SQL(", ").join(sql.Identifier(name) for (name,) in found)
        db.execute(sql.SQL("GRANT SELECT ON {} TO {}").format(relations, reader))
