"""Telling, without loading Alembic, whether a database has this release's tables, views and functions."""

import hashlib
from functools import cache
from pathlib import Path

from psycopg import errors

from honka.schema.statements import Connection

MIGRATIONS = Path(__file__).with_name("migrations")


def revisions() -> list[str]:
    """Oldest first. A migration's file starts with its revision: 0001, 0002 and so on."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/*.py"))


@cache
def definitions() -> list[str]:
    """The scripts of views and functions, in the order in which they are applied."""
    files = sorted(Path(__file__).with_name("sql").glob("*.sql"))
    return [file.read_text(encoding="utf-8") for file in files]


def digest() -> str:
    return hashlib.sha256("".join(definitions()).encode()).hexdigest()[:16]


def is_current(db: Connection) -> bool:
    try:
        found = db.execute("SELECT version_num, value FROM alembic_version, state WHERE name = 'schema'")
    except (errors.UndefinedTable, errors.UndefinedColumn):
        return False
    return found.fetchall() == [(revisions()[-1], digest())]
