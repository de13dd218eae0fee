"""Record verdicts on sources that are not loaded."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "outside_verdict",
        sa.Column("number", sa.Integer, sa.Identity(), primary_key=True, comment="Counts upwards."),
        sa.Column("borrower", sa.Text, nullable=False, comment="Id, at the time, of the text that borrows."),
        sa.Column("source", sa.Text, nullable=False, comment="The source as it was cited."),
        sa.Column("source_text", sa.Text, comment="Its words, if they were given."),
        sa.Column(
            "source_key", sa.Text, nullable=False, comment="The same for all spellings of one citation."
        ),
        sa.Column(
            "verdict",
            sa.Text,
            nullable=False,
            comment="honka, related, rejected, unsure, variant or exchange.",
        ),
        sa.Column("reviewer", sa.Text, nullable=False, comment="Who recorded it."),
        sa.Column("note", sa.Text, comment="Their note."),
        sa.Column("citation", sa.Text, comment="The commentary whose opinion it is. Null for a user's own."),
        sa.Column(
            "given_at", _MOMENT, nullable=False, server_default=sa.func.now(), comment="When it was given."
        ),
        sa.Column("undone_at", _MOMENT, comment="When it was taken back, if it was."),
        sa.Column("borrower_text", sa.Text, nullable=False, comment="The borrower's text at the time."),
        sa.Column(
            "borrower_key",
            sa.Text,
            nullable=False,
            comment="The borrower's kana key, by which a later copy can stand in for it.",
        ),
        sa.Column(
            "borrower_entry", sa.Integer, nullable=False, comment="The borrower, in entry or in removed_text."
        ),
        sa.Column(
            "borrower_copies",
            sa.ARRAY(sa.Integer),
            nullable=False,
            comment="The borrower's copies at the time, which stand in for it if it is removed.",
        ),
        sa.CheckConstraint(
            "verdict IN ('honka', 'related', 'rejected', 'unsure', 'variant', 'exchange')",
            name=op.f("outside_verdict_verdict_check"),
        ),
        comment="One reviewer's or commentary's judgement that a text draws on a source that is not loaded. "
        "Rows are added and never deleted. Read the view outside_sources instead.",
    )
    op.create_index("outside_verdict_borrower_entry_idx", "outside_verdict", ["borrower_entry"])


def downgrade() -> None:
    op.execute("DROP TABLE outside_verdict CASCADE")
