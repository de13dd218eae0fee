"""Give every text a work, and call the pieces of the index windows."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("""
        ALTER TABLE entry RENAME copy_group TO work;
        ALTER INDEX entry_copy_group_idx RENAME TO entry_work_idx;
        UPDATE entry SET work = pk WHERE work IS NULL;
        ALTER TABLE entry ALTER work SET NOT NULL;
        COMMENT ON COLUMN entry.work IS 'Shared by a poem and its copies: the pk of the earliest.';

        ALTER TABLE stanza RENAME TO text_window;
        ALTER TABLE text_window RENAME CONSTRAINT stanza_pkey TO text_window_pkey;
        ALTER TABLE text_window RENAME CONSTRAINT stanza_entry_fkey TO text_window_entry_fkey;
        ALTER INDEX stanza_corpus_idx RENAME TO text_window_corpus_idx;
        ALTER INDEX stanza_entry_idx RENAME TO text_window_entry_idx;
        COMMENT ON TABLE text_window IS 'Up to five lines of a waka, ready for the ranker. '
            'A tanka is one window, and a chōka or a poem with variants is several.';

        ALTER TABLE posting RENAME stanzas TO windows;
        COMMENT ON COLUMN posting.windows IS 'The windows that hold it.';
        COMMENT ON TABLE posting IS
            'The n-gram index: which windows of a corpus hold a word or a run of kana.';
    """)


def downgrade() -> None:
    op.execute("""
        ALTER TABLE posting RENAME windows TO stanzas;
        ALTER INDEX text_window_entry_idx RENAME TO stanza_entry_idx;
        ALTER INDEX text_window_corpus_idx RENAME TO stanza_corpus_idx;
        ALTER TABLE text_window RENAME CONSTRAINT text_window_entry_fkey TO stanza_entry_fkey;
        ALTER TABLE text_window RENAME CONSTRAINT text_window_pkey TO stanza_pkey;
        ALTER TABLE text_window RENAME TO stanza;

        ALTER TABLE entry ALTER work DROP NOT NULL;
        UPDATE entry SET work = NULL WHERE work IN (SELECT work FROM entry GROUP BY work HAVING count(*) = 1);
        ALTER INDEX entry_work_idx RENAME TO entry_copy_group_idx;
        ALTER TABLE entry RENAME work TO copy_group;
    """)
