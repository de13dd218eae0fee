"""Index the windows' vectors by corpus and serial, to tell quickly which graphs hold a corpus."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.drop_index("window_vector_corpus_idx")
    op.create_index("window_vector_corpus_serial_idx", "window_vector", ["corpus", "serial"])


def downgrade() -> None:
    op.drop_index("window_vector_corpus_serial_idx")
    op.create_index("window_vector_corpus_idx", "window_vector", ["corpus"])
