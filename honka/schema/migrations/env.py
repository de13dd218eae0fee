"""Alembic's entry point, for honka itself and for the `alembic` command."""

from typing import Any

import sqlalchemy
from alembic import context
from alembic.util import CommandError

from honka.errors import HonkaError
from honka.schema import version
from honka.schema.migrate import TABLES, define, migrating
from honka.schema.models import Base


def is_declared(name: str | None, kind: str, _parents: Any) -> bool:
    """Leaves out of comparisons the staff's own tables, and the indexes that each encoder builds."""
    return name in TABLES if kind == "table" else not (name or "").endswith(("_hnsw", "_ivfflat"))


def migrate(connection: sqlalchemy.Connection) -> bool:
    """True if this brought the database to the newest revision."""
    context.configure(connection=connection, target_metadata=Base.metadata, include_name=is_declared)
    current = context.get_context().get_current_revision
    before = current()
    context.run_migrations()
    return before != current() == version.revisions()[-1]


if context.is_offline_mode():
    context.configure(dialect_name="postgresql", literal_binds=True)
    with context.begin_transaction():
        context.run_migrations()
elif given := context.config.attributes.get("connection"):
    migrate(given)
else:
    try:
        with migrating() as opened:
            if migrate(opened):
                define(opened)
    except HonkaError as error:
        raise CommandError(str(error)) from error
