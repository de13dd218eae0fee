"""Keep users' rankers with their labels, and call the pieces of a scanned passage windows."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE trained_model (
            method text PRIMARY KEY,
            labels jsonb NOT NULL,
            options jsonb NOT NULL,
            trained_at timestamptz NOT NULL DEFAULT now(),
            arrays bytea NOT NULL,
            facts jsonb NOT NULL,
            failed_for text
        );
        COMMENT ON TABLE trained_model IS
            'A ranker or classifier from honka train ranker, with all that is needed to fit it again.';
        COMMENT ON COLUMN trained_model.method IS 'The method of honka search that uses it.';
        COMMENT ON COLUMN trained_model.labels IS
            'The pairs that it learnt from. They name poems by text, since ids may change.';
        COMMENT ON COLUMN trained_model.options IS 'The options that it was trained with.';
        COMMENT ON COLUMN trained_model.trained_at IS 'When the labels were given.';
        COMMENT ON COLUMN trained_model.arrays IS 'Its weights, as safetensors.';
        COMMENT ON COLUMN trained_model.facts IS
            'Its digest, its features, and in fitted_for what the weights depend on.';
        COMMENT ON COLUMN trained_model.failed_for IS
            'The shipped model and the load with which fitting it again last failed. Null if it did not.';

        ALTER TABLE scanned RENAME stretches TO windows;
        COMMENT ON COLUMN scanned.windows IS 'For prose, the terms and the floor of each window, likewise.';
    """)


def downgrade() -> None:
    op.execute("""
        ALTER TABLE scanned RENAME windows TO stretches;
        DROP TABLE trained_model;
    """)
