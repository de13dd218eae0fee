"""Leave haiku out of the poems' index. It is dropped, and `embed_with` builds it again."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.execute("""
        DO $$
        DECLARE
            name text;
        BEGIN
            FOR name IN SELECT format('poem_embedding_%s_hnsw', pk) FROM encoder LOOP
                EXECUTE format('DROP INDEX IF EXISTS %I', name);
            END LOOP;
        END $$;
        COMMENT ON TABLE encoder IS
            'A model that has embedded the poems. Each has indexes of its own, so vectors never mix.';
        ALTER TABLE poem_embedding ADD COLUMN in_graph boolean NOT NULL DEFAULT true;
        COMMENT ON COLUMN poem_embedding.in_graph IS 'Whether the index holds it. Haiku are left out.';
        UPDATE poem_embedding SET in_graph = false FROM entry WHERE pk = entry AND form = 'haiku';
    """)


def downgrade() -> None:
    op.execute("ALTER TABLE poem_embedding DROP COLUMN in_graph")
