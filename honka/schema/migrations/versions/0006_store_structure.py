"""Store a poem's division, the poem that it answers, the state of its text, and a user's own columns."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0006"
down_revision = "0005"

_COLUMNS = (
    ("division", sa.Text, "The 部立 within its book, where that is only a volume or holds several."),
    ("reply_to", sa.Text, "Number of the poem in its corpus that it answers, where that is given."),
    ("text_status", sa.Text, "mended or incomplete, if its source lacks words."),
    ("extra", JSONB, "The columns of a user's file that honka does not know, by header."),
)


def upgrade() -> None:
    for name, kind, comment in _COLUMNS:
        op.add_column("entry", sa.Column(name, kind(), comment=comment))


def downgrade() -> None:
    op.execute("""
        DO $$ BEGIN
            IF EXISTS (SELECT FROM entry WHERE extra IS NOT NULL) THEN
                RAISE 'A downgrade would lose columns of your own files. Restore a dump instead.';
            END IF;
        END $$;
        DROP FUNCTION IF EXISTS poem_answered CASCADE;
        ALTER TABLE entry DROP division CASCADE, DROP reply_to CASCADE,
            DROP text_status CASCADE, DROP extra CASCADE;
    """)
