"""Store the judge's score of each generated haiku."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_RANKED, _SCORED = (
    "The score by which it was ranked. Higher is more fluent.",
    "The language model's score. Higher is more fluent.",
)


def upgrade() -> None:
    comment = "The judge's probability that it is grammatical and makes sense."
    op.add_column("composition", sa.Column("sense", sa.Double(), comment=comment))
    op.alter_column("composition", "fluency", comment=_SCORED)


def downgrade() -> None:
    op.alter_column("composition", "fluency", comment=_RANKED)
    op.execute("ALTER TABLE composition DROP sense CASCADE")
