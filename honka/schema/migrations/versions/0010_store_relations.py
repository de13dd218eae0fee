"""Store each pair's relation. Pairs that are already stored have none until the next scan."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE pair ADD relation text, ADD relations jsonb, ADD reasons text[], ADD third_poem integer;
        CREATE INDEX pair_relation_idx ON pair (relation);
        COMMENT ON COLUMN pair.relation IS 'The likeliest relation. Null if release 0.1.0 found the pair.';
        COMMENT ON COLUMN pair.relations IS 'The probability of each relation.';
        COMMENT ON COLUMN pair.reasons IS 'Codes for the facts that bear on the relation.';
        COMMENT ON COLUMN pair.third_poem IS
            'An older poem that has the shared words too, in entry or in removed_text.';
    """)


def downgrade() -> None:
    op.execute("""
        ALTER TABLE pair
            DROP relation CASCADE, DROP relations CASCADE, DROP reasons CASCADE, DROP third_poem CASCADE
    """)
