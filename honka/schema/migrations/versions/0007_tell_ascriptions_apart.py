"""Let a poem be dated by a late ascription to a poet of the Man'yōshū."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE attribution DROP CONSTRAINT attribution_dated_by_check,
            ADD CONSTRAINT attribution_dated_by_check
            CHECK (dated_by IN ('date', 'poet', 'ascription', 'anthology', 'corpus'));
        COMMENT ON COLUMN attribution.dated_by IS
            'What those rest on: date, poet, ascription, anthology or corpus.';
        DELETE FROM state WHERE name = 'poets';
    """)


def downgrade() -> None:
    op.execute("UPDATE attribution SET dated_by = 'poet' WHERE dated_by = 'ascription'")
