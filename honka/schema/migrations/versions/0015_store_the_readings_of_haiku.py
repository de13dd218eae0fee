"""Store the pronounced words of each haiku. Those that are loaded have none, and so are read again."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE haiku_reading (
            entry integer PRIMARY KEY REFERENCES entry (pk) ON DELETE CASCADE,
            version text NOT NULL,
            words text NOT NULL
        );
        COMMENT ON TABLE haiku_reading IS
            'A haiku''s words as they are pronounced. They are derived, and can be rebuilt.';
        COMMENT ON COLUMN haiku_reading.entry IS 'The haiku.';
        COMMENT ON COLUMN haiku_reading.version IS 'The version of the reader that found them.';
        COMMENT ON COLUMN haiku_reading.words IS
            'Its line ends and words, packed. Read the view words instead.';
        COMMENT ON COLUMN haiku_scansion.kireji IS 'Each や, かな or けり that cuts.';
        UPDATE state SET value = 'upgraded' WHERE name = 'set_up' AND EXISTS (SELECT FROM haiku_scansion);
    """)


def downgrade() -> None:
    op.execute("""
        DROP TABLE haiku_reading;
        COMMENT ON COLUMN haiku_scansion.kireji IS 'Each や, かな or けり that ends a line.';
    """)
