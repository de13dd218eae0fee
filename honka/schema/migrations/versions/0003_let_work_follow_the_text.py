"""Tie verdicts, filled-in details and discoveries to texts, and no longer to their numbers."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_DETAILS = ("poet", "book", "year", "headnote", "original", "translation", "kigo", "season")
_NEW_PK = "nextval(pg_get_serial_sequence('entry', 'pk'))"


def upgrade() -> None:
    _keep_removed_texts()
    _move_filled_details()
    _tie_verdicts_to_texts()
    _tie_discoveries_to_texts()
    op.execute("""
        CREATE INDEX entry_key_idx ON entry USING hash (key);
        -- Copies are found by a stricter rule now.
        UPDATE state SET value = 'upgraded' WHERE name = 'set_up';
    """)


def _keep_removed_texts() -> None:
    op.execute(f"""
        CREATE TABLE removed_text (
            pk integer CONSTRAINT removed_text_pkey PRIMARY KEY, corpus text NOT NULL, number text,
            digest bytea NOT NULL, text text NOT NULL, key text NOT NULL
        );
        CREATE INDEX removed_text_corpus_idx ON removed_text (corpus);
        INSERT INTO removed_text
        SELECT {_NEW_PK}, corpus, number, digest, '', ''
        FROM (SELECT * FROM retired_number ORDER BY corpus, length(number), number) retired;
        DROP TABLE retired_number;
    """)
    _comment(
        "removed_text",
        "A text that was removed. If it returns it has the same pk, and so the same verdicts and details.",
        pk="The pk that it had in entry.",
        corpus="Name of the corpus, which may itself have been removed.",
        number="Its number, which honka gives to no other text. Null once that is free.",
        digest="Digest of its letters.",
        text="Its text if it has verdicts or filled-in details, and otherwise empty.",
        key="Its kana key, likewise.",
    )


def _move_filled_details() -> None:
    details = ", ".join(f"'{name}', e.{name}" for name in _DETAILS)
    op.execute(f"""
        CREATE TABLE filled_detail (
            entry integer, field text, value jsonb NOT NULL, in_source jsonb, overruled jsonb,
            number text NOT NULL, CONSTRAINT filled_detail_pkey PRIMARY KEY (entry, field)
        );
        INSERT INTO filled_detail (entry, field, value, number)
        SELECT e.pk, detail.key, detail.value, e.number
        FROM provenance p
        JOIN entry e ON e.pk = p.entry AND p.filled <> '{{}}'
        CROSS JOIN jsonb_each(jsonb_strip_nulls(jsonb_build_object({details}))) detail
        WHERE detail.key = ANY(p.filled);
        ALTER TABLE provenance DROP filled;
        COMMENT ON COLUMN provenance.file IS 'The file that first gave it. Empty if none.';
    """)
    _comment(
        "filled_detail",
        "A poet, date or the like that a user filled in. It wins over the source's, and outlives its text.",
        entry="The text, in entry or in removed_text.",
        field="The column of entry that shows it.",
        value="What the user gave.",
        in_source="What the text's source gives, if anything.",
        overruled="The values that it has replaced, which no file brings back. "
        "Null until the source's is known.",
        number="The text's number at the time.",
    )


def _tie_verdicts_to_texts() -> None:
    # The view must let go of the columns that change, and must stay, since users' views may read it.
    if op.get_bind().scalar(sa.text("SELECT to_regclass('verdicts')")):
        op.execute("""
            CREATE OR REPLACE VIEW verdicts AS
            SELECT number, borrower, source, verdict, reviewer, note, citation, given_at, undone_at,
                   borrower_text, source_text, 0 AS borrower_pk, 0 AS source_pk,
                   0 AS borrower_work, 0 AS source_work
            FROM verdict
        """)
    for side in ("borrower", "source"):
        op.execute(f"""
            ALTER TABLE verdict RENAME {side}_copies TO copy_ids;
            ALTER TABLE verdict ADD {side}_entry integer, ADD {side}_copies integer[];
            -- The judged text under whatever number it has now, or else its corrected form under the old one.
            UPDATE verdict v SET
                {side}_entry = coalesce(
                    (SELECT pk FROM entry WHERE id = v.{side} AND key = v.{side}_key),
                    (SELECT min(pk + 0) FROM entry
                     WHERE corpus = split_part(v.{side}, ':', 1)
                       AND (key = v.{side}_key OR text = v.{side}_text)),
                    (SELECT pk FROM entry WHERE id = v.{side} AND similarity(key, v.{side}_key) > 0.15),
                    (SELECT pk FROM entry
                     WHERE corpus = split_part(v.{side}, ':', 1) AND similarity(key, v.{side}_key) > 0.7
                     ORDER BY similarity(key, v.{side}_key) DESC LIMIT 1)
                ),
                {side}_copies = ARRAY(
                    SELECT pk FROM entry WHERE id = ANY(v.copy_ids) AND similarity(key, v.{side}_key) > 0.5
                );
            ALTER TABLE verdict DROP copy_ids;
        """)
        _tie_to_removed_texts(side)
        op.execute(f"""
            ALTER TABLE verdict ALTER {side}_entry SET NOT NULL, ALTER {side}_copies SET NOT NULL;
            CREATE INDEX verdict_{side}_entry_idx ON verdict ({side}_entry);
        """)
    op.execute("""
        DROP INDEX verdict_borrower_source_idx;
        ALTER TABLE verdict DROP CONSTRAINT verdict_verdict_check, ADD CONSTRAINT verdict_verdict_check
            CHECK (verdict IN ('honka', 'related', 'rejected', 'unsure', 'variant', 'exchange'));
    """)
    _comment(
        "verdict",
        "One reviewer's or commentary's judgement of a pair, in one direction. "
        "Rows are added and never deleted, and they outlive pairs and corpora.",
        borrower="Id, at the time, of the poem or passage that borrows.",
        source="Id of the source at the time.",
        verdict="honka, related, rejected, unsure, variant or exchange.",
        borrower_key="The borrower's kana key, by which a later copy can stand in for it.",
        borrower_entry="The borrower, in entry or in removed_text.",
        source_entry="The same for the source.",
        borrower_copies="The borrower's copies at the time, which stand in for it if it is removed.",
        source_copies="The same for the source.",
    )


def _tie_to_removed_texts(side: str) -> None:
    run = op.get_bind().exec_driver_sql
    gone = f"SELECT DISTINCT {side}, {side}_text, {side}_key FROM verdict WHERE {side}_entry IS NULL"
    for text_id, text, key in run(gone).all():
        corpus, _, number = text_id.partition(":")
        digest = hashlib.blake2b("".join(filter(str.isalnum, text)).encode(), digest_size=12).digest()
        values = {
            "id": text_id,
            "corpus": corpus,
            "number": number,
            "digest": digest,
            "text": text,
            "key": key,
        }
        values["pk"] = run(
            f"""
            INSERT INTO removed_text VALUES (
                coalesce((
                    SELECT pk FROM removed_text WHERE corpus = %(corpus)s AND digest = %(digest)s
                    ORDER BY number <> %(number)s LIMIT 1
                ), {_NEW_PK}),
                %(corpus)s, %(number)s, %(digest)s, %(text)s, %(key)s
            )
            ON CONFLICT (pk) DO UPDATE SET text = excluded.text, key = excluded.key RETURNING pk
            """,
            values,
        ).scalar()
        run(
            f"UPDATE verdict SET {side}_entry = %(pk)s"
            f" WHERE {side}_entry IS NULL AND {side} = %(id)s AND {side}_text = %(text)s",
            values,
        )


def _tie_discoveries_to_texts() -> None:
    op.execute("""
        CREATE TEMPORARY TABLE discovered ON COMMIT DROP AS
        WITH text AS (
            SELECT pk, id FROM entry UNION ALL SELECT pk, corpus || ':' || number FROM removed_text
        )
        SELECT b.pk AS borrower, s.pk AS source, scan
        FROM discovery d JOIN text b ON b.id = d.borrower JOIN text s ON s.id = d.source;
        TRUNCATE discovery;
        ALTER TABLE discovery ALTER borrower TYPE integer USING 0, ALTER source TYPE integer USING 0;
        INSERT INTO discovery SELECT * FROM discovered;
        COMMENT ON COLUMN discovery.borrower IS 'The text that borrows, in entry or in removed_text.';
        COMMENT ON COLUMN discovery.source IS 'The source, likewise.';
    """)


def _comment(table: str, comment: str, /, **columns: str) -> None:
    op.create_table_comment(table, comment)
    for column, text in columns.items():
        op.alter_column(table, column, comment=text)


def downgrade() -> None:
    """Only for a database without verdicts or filled-in details, which the old tables could not hold."""
    op.execute("""
        DO $$ BEGIN
            IF EXISTS (SELECT FROM verdict) OR EXISTS (SELECT FROM filled_detail) THEN
                RAISE 'A downgrade would lose verdicts or filled-in details. Restore a dump instead.';
            END IF;
        END $$;
        DROP INDEX entry_key_idx;
        DROP TABLE filled_detail, removed_text CASCADE;
        CREATE TABLE retired_number (
            corpus text, number text, digest bytea NOT NULL, PRIMARY KEY (corpus, number)
        );
        ALTER TABLE provenance ADD filled text[] NOT NULL DEFAULT '{}';
        ALTER TABLE verdict DROP borrower_entry CASCADE, DROP source_entry CASCADE,
            DROP borrower_copies CASCADE, DROP source_copies CASCADE,
            ADD borrower_copies text[] NOT NULL, ADD source_copies text[] NOT NULL;
        CREATE INDEX verdict_borrower_source_idx ON verdict (borrower, source);
        TRUNCATE discovery;
        ALTER TABLE discovery ALTER borrower TYPE text, ALTER source TYPE text;
    """)
