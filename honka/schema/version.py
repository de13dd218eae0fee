"""Telling, without loading Alembic, whether a database has this release's tables, views and functions."""

import hashlib
from functools import cache
from pathlib import Path

import psycopg

from honka.schema.statements import Connection

MIGRATIONS = Path(__file__).with_name("migrations")


def definitions() -> list[Path]:
    """The files of views and functions, in the order in which they are applied."""
    return sorted(Path(__file__).with_name("sql").glob("*.sql"))


@cache
def digest() -> str:
    files = [*sorted(MIGRATIONS.glob("versions/*.py")), *definitions()]
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()[
        :16
    ]


def is_current(db: Connection) -> bool:
    newest = max(MIGRATIONS.glob("versions/*.py")).name.partition("_")[0]
    try:
        found = db.execute("SELECT version_num, value FROM alembic_version, state WHERE name = 'schema'")
    except (psycopg.errors.UndefinedTable, psycopg.errors.UndefinedColumn):
        return False
    return found.fetchall() == [(newest, digest())]
