"""Record what each load changes in the index, and keep a removed poem's windows until the load ends."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "index_change",
        sa.Column("pk", sa.Integer(), sa.Identity(), primary_key=True, comment="Counts the changes."),
        sa.Column(
            "token",
            sa.Uuid(),
            server_default=sa.text("gen_random_uuid()"),
            nullable=False,
            comment="Tells it from a change in another database.",
        ),
        sa.Column("terms", sa.ARRAY(sa.Integer()), comment="Their postings changed. Null if too many did."),
        sa.Column("windows", sa.ARRAY(sa.Integer()), comment="The windows that were deleted."),
        sa.Column("corpora", sa.ARRAY(sa.Text()), comment="The corpora that lost or gained windows."),
        comment="What a recent load changed in the index, so that a process keeps the rest of its cache.",
    )
    comment = "The poem. Null from its removal until the load ends, which must find its terms."
    op.alter_column("text_window", "entry", nullable=True, comment=comment)
    _refer_to_entry("SET NULL")


def downgrade() -> None:
    _refer_to_entry("CASCADE")
    op.alter_column("text_window", "entry", nullable=False, comment="The poem.")
    op.drop_table("index_change")


def _refer_to_entry(on_delete: str) -> None:
    op.drop_constraint("text_window_entry_fkey", "text_window")
    op.create_foreign_key(
        "text_window_entry_fkey", "text_window", "entry", ["entry"], ["pk"], ondelete=on_delete
    )
