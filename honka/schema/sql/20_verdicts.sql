-- What reviewers and commentaries have said of pairs.

CREATE OR REPLACE FUNCTION judged_text(own integer, given_as text, copies integer[], its_key text)
RETURNS TABLE (id text, pk integer, work integer)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 1
AS $$
    SELECT CASE
               WHEN e.pk = own THEN e.id
               WHEN EXISTS (SELECT FROM entry o WHERE o.id = given_as AND o.work IS DISTINCT FROM e.work) THEN given_as || ' (removed)'
               ELSE given_as
           END,
           e.pk, e.work
    FROM (SELECT) one
    LEFT JOIN entry e ON e.pk = coalesce(
        (SELECT o.pk FROM entry o WHERE o.pk = own),
        (SELECT min(o.pk + 0) FROM entry o WHERE o.pk = ANY(copies)),
        (SELECT min(o.pk + 0) FROM entry o WHERE o.key = its_key AND o.form <> 'prose')
    )
$$;

COMMENT ON FUNCTION judged_text IS 'Internal. A judged text as it is now, or the copy that stands in for it.';

CREATE OR REPLACE VIEW verdicts AS
SELECT v.number, b.id AS borrower, s.id AS source, v.verdict, v.reviewer, v.note, v.citation, v.given_at, v.undone_at,
       v.borrower_text, v.source_text, b.pk AS borrower_pk, s.pk AS source_pk,
       b.work AS borrower_work, s.work AS source_work
FROM verdict v,
     judged_text(v.borrower_entry, v.borrower, v.borrower_copies, v.borrower_key) b,
     judged_text(v.source_entry, v.source, v.source_copies, v.source_key) s;

COMMENT ON VIEW verdicts IS 'Every verdict ever given or imported, with those since replaced or undone.';
COMMENT ON COLUMN verdicts.number IS 'Counts upwards.';
COMMENT ON COLUMN verdicts.borrower IS 'Id that the poem or passage that borrows has now. If it was removed and another text has its id, (removed) follows.';
COMMENT ON COLUMN verdicts.source IS 'The same for the source.';
COMMENT ON COLUMN verdicts.verdict IS 'honka (本歌), related (参考歌, 類歌), variant (異伝), exchange (贈答), rejected or unsure.';
COMMENT ON COLUMN verdicts.reviewer IS 'Who gave or imported it.';
COMMENT ON COLUMN verdicts.note IS 'Their note.';
COMMENT ON COLUMN verdicts.citation IS 'Where a known pair is published. Null for a user''s own verdict.';
COMMENT ON COLUMN verdicts.given_at IS 'When it was given.';
COMMENT ON COLUMN verdicts.undone_at IS 'When it was taken back, if it was.';
COMMENT ON COLUMN verdicts.borrower_text IS 'The borrower''s text at the time.';
COMMENT ON COLUMN verdicts.source_text IS 'The source''s text at the time.';
COMMENT ON COLUMN verdicts.borrower_pk IS 'Internal key of the borrower or a copy. Null if none is loaded.';
COMMENT ON COLUMN verdicts.source_pk IS 'The same for the source.';
COMMENT ON COLUMN verdicts.borrower_work IS 'The borrower''s poems.work, which its copies share.';
COMMENT ON COLUMN verdicts.source_work IS 'The same for the source.';

CREATE OR REPLACE VIEW opinions AS
-- Inside one work, each two of its copies are a pair of their own.
SELECT DISTINCT ON (borrower_work, source_work, copies, citation IS NULL, coalesce(citation, reviewer))
       number, borrower, source, coalesce(citation, reviewer) AS author, verdict, reviewer, note, citation, given_at,
       borrower_pk, source_pk, borrower_work, source_work, copies
FROM verdicts, LATERAL (SELECT CASE WHEN borrower_work = source_work THEN ARRAY[borrower_pk, source_pk] END) pair (copies)
WHERE undone_at IS NULL AND borrower_pk <> source_pk
ORDER BY borrower_work, source_work, copies, citation IS NULL, coalesce(citation, reviewer), number DESC;

COMMENT ON VIEW opinions IS 'The latest verdict of each reviewer and each commentary on each pair of loaded texts, in each direction.';
COMMENT ON COLUMN opinions.number IS 'Its number in verdicts.';
COMMENT ON COLUMN opinions.borrower IS 'Id of the poem or passage that borrows.';
COMMENT ON COLUMN opinions.source IS 'Id of the source.';
COMMENT ON COLUMN opinions.author IS 'Whose opinion it is: the citation, or else the reviewer.';
COMMENT ON COLUMN opinions.verdict IS 'honka, related, variant, exchange, rejected or unsure.';
COMMENT ON COLUMN opinions.reviewer IS 'Who gave or imported it.';
COMMENT ON COLUMN opinions.note IS 'Their note.';
COMMENT ON COLUMN opinions.citation IS 'Where a known pair is published. Null for a user''s own verdict.';
COMMENT ON COLUMN opinions.given_at IS 'When it was given.';
COMMENT ON COLUMN opinions.borrower_pk IS 'Internal key of the borrower.';
COMMENT ON COLUMN opinions.source_pk IS 'Internal key of the source.';
COMMENT ON COLUMN opinions.borrower_work IS 'The borrower''s poems.work, which its copies share.';
COMMENT ON COLUMN opinions.source_work IS 'The same for the source.';
COMMENT ON COLUMN opinions.copies IS 'Both keys, if the two are copies of one poem. Otherwise null.';

CREATE OR REPLACE VIEW current_verdicts AS
SELECT DISTINCT ON (borrower_work, source_work, copies)
       number, verdict, reviewer, note, given_at,
       string_agg(citation, '; ') OVER pair AS citation, borrower_pk, source_pk, borrower_work, source_work,
       coalesce(min(decided) OVER pair <> max(decided) OVER pair, false) AS disputed,
       coalesce(array_agg(verdict) FILTER (WHERE citation IS NULL) OVER pair, array_agg(verdict) OVER pair) AS verdicts,
       jsonb_agg(jsonb_build_object(
           'number', number, 'verdict', verdict, 'reviewer', reviewer, 'note', note, 'citation', citation
       )) OVER pair AS opinions
FROM opinions, nullif(verdict, 'unsure') AS decided
WINDOW pair AS (
    PARTITION BY borrower_work, source_work, copies ORDER BY number ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
)
ORDER BY borrower_work, source_work, copies, opinions.citation IS NOT NULL, decided IS NULL, number DESC;

COMMENT ON VIEW current_verdicts IS 'Each judged pair of loaded texts, with the opinion that is shown first: users'' own before imported ones, a decided one before unsure, and then the latest.';
COMMENT ON COLUMN current_verdicts.number IS 'Its number in verdicts.';
COMMENT ON COLUMN current_verdicts.verdict IS 'honka, related, variant, exchange, rejected or unsure.';
COMMENT ON COLUMN current_verdicts.reviewer IS 'Who gave or imported it.';
COMMENT ON COLUMN current_verdicts.note IS 'Their note.';
COMMENT ON COLUMN current_verdicts.given_at IS 'When it was given.';
COMMENT ON COLUMN current_verdicts.citation IS 'Everywhere that the pair is published. Null unless it was imported as known.';
COMMENT ON COLUMN current_verdicts.borrower_pk IS 'Internal key of the borrower.';
COMMENT ON COLUMN current_verdicts.source_pk IS 'Internal key of the source.';
COMMENT ON COLUMN current_verdicts.borrower_work IS 'The borrower''s poems.work, which its copies share.';
COMMENT ON COLUMN current_verdicts.source_work IS 'The same for the source.';
COMMENT ON COLUMN current_verdicts.disputed IS 'Whether two opinions differ, leaving aside unsure ones.';
COMMENT ON COLUMN current_verdicts.verdicts IS 'The verdict of each reviewer or, if there is none, of each commentary.';
COMMENT ON COLUMN current_verdicts.opinions IS 'Every opinion on it, oldest first.';
