"""Record in the index which poem each reply answers."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    comment = "The poem that its poem replied to when it was indexed, if any."
    op.add_column("text_window", sa.Column("answers", sa.Integer(), comment=comment))


def downgrade() -> None:
    op.drop_column("text_window", "answers")
