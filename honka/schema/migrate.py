"""Bringing a database up to this release: tables by Alembic, then views and functions."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy
from alembic import command
from alembic.config import Config

from honka.schema import version
from honka.schema.connection import open_connection
from honka.schema.statements import Connection


def upgrade(db: Connection) -> None:
    with migrating() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(version.MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        for file in version.definitions():
            connection.connection.cursor().execute(file.read_text(encoding="utf-8"))
        connection.exec_driver_sql(
            "INSERT INTO state VALUES ('schema', %s) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            (version.digest(),),
        )


@contextmanager
def migrating() -> Iterator[sqlalchemy.Connection]:
    db = open_connection()
    db.autocommit = False
    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://", creator=lambda: db, poolclass=sqlalchemy.NullPool
    )
    with engine.begin() as connection:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('honka.migrate'))")
        for extension in ("vector", "pg_trgm"):
            connection.exec_driver_sql(f"CREATE EXTENSION IF NOT EXISTS {extension}")
        yield connection
