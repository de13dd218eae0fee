"""Alembic's entry point, for honka itself and for the `alembic` command."""

from contextlib import nullcontext

from alembic import context

from honka.schema.migrate import migrating
from honka.schema.models import Base

given = context.config.attributes.get("connection")
with nullcontext(given) if given else migrating() as connection:
    context.configure(connection=connection, target_metadata=Base.metadata)
    context.run_migrations()
