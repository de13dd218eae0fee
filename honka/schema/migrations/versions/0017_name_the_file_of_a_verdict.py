"""Name the file that a verdict came from, so that taking a table back takes nothing else."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_TABLES = ("verdict", "outside_verdict")
_COMMENT = "The name of the file that it came from, or empty if that was not kept. Null if given by hand."


def upgrade() -> None:
    for table in _TABLES:
        op.add_column(table, sa.Column("imported_from", sa.Text(), comment=_COMMENT))
    # In release 0.1.0 only a file of known pairs gave a citation.
    op.execute("UPDATE verdict SET imported_from = '' WHERE citation IS NOT NULL")


def downgrade() -> None:
    for table in _TABLES:
        op.drop_column(table, "imported_from")
