-- Sources that are not loaded, such as 古今六帖 423 or a line of Bai Juyi, and who holds what of them.

CREATE OR REPLACE VIEW outside_verdicts AS
SELECT v.number, b.id AS borrower, v.source, v.source_text, v.verdict, v.reviewer, v.note, v.citation, v.given_at,
       v.undone_at, v.borrower_text, modern_kanji(v.source_key) AS source_key, b.pk AS borrower_pk, b.work AS borrower_work
FROM outside_verdict v, judged_text(v.borrower_entry, v.borrower, v.borrower_copies, v.borrower_key) b;

COMMENT ON VIEW outside_verdicts IS 'Every verdict ever given on a source that is not loaded, with those since replaced or undone.';
COMMENT ON COLUMN outside_verdicts.number IS 'Counts upwards, apart from the numbers of verdicts.';
COMMENT ON COLUMN outside_verdicts.borrower IS 'Id that the text that borrows has now. If it was removed and another text has its id, (removed) follows.';
COMMENT ON COLUMN outside_verdicts.source IS 'The source as it was cited, such as 古今六帖 423.';
COMMENT ON COLUMN outside_verdicts.source_text IS 'Its words, if they were given.';
COMMENT ON COLUMN outside_verdicts.verdict IS 'honka, related, variant, exchange, rejected or unsure.';
COMMENT ON COLUMN outside_verdicts.reviewer IS 'Who recorded it.';
COMMENT ON COLUMN outside_verdicts.note IS 'Their note.';
COMMENT ON COLUMN outside_verdicts.citation IS 'The commentary whose opinion it is. Null for a user''s own.';
COMMENT ON COLUMN outside_verdicts.given_at IS 'When it was given.';
COMMENT ON COLUMN outside_verdicts.undone_at IS 'When it was taken back, if it was.';
COMMENT ON COLUMN outside_verdicts.borrower_text IS 'The borrower''s text at the time.';
COMMENT ON COLUMN outside_verdicts.source_key IS 'The same for all spellings of one citation.';
COMMENT ON COLUMN outside_verdicts.borrower_pk IS 'Internal key of the borrower or a copy. Null if none is loaded.';
COMMENT ON COLUMN outside_verdicts.borrower_work IS 'The borrower''s poems.work, which its copies share.';

CREATE OR REPLACE VIEW outside_sources AS
SELECT DISTINCT ON (borrower_work, source_key, citation IS NULL, coalesce(citation, reviewer))
       number, borrower, source, source_text, coalesce(citation, reviewer) AS author, verdict, reviewer, note, citation,
       given_at, borrower_text, source_key, borrower_pk, borrower_work
FROM outside_verdicts
WHERE undone_at IS NULL AND borrower_pk IS NOT NULL
ORDER BY borrower_work, source_key, citation IS NULL, coalesce(citation, reviewer), number DESC;

COMMENT ON VIEW outside_sources IS 'The latest verdict of each reviewer and each commentary on each source, not itself loaded, of a loaded text.';
COMMENT ON COLUMN outside_sources.number IS 'Its number in outside_verdicts.';
COMMENT ON COLUMN outside_sources.borrower IS 'Id of the text that borrows.';
COMMENT ON COLUMN outside_sources.source IS 'The source as it was cited, such as 古今六帖 423.';
COMMENT ON COLUMN outside_sources.source_text IS 'Its words, if they were given.';
COMMENT ON COLUMN outside_sources.verdict IS 'honka, related, variant, exchange, rejected or unsure.';
COMMENT ON COLUMN outside_sources.reviewer IS 'Who recorded it.';
COMMENT ON COLUMN outside_sources.note IS 'Their note.';
COMMENT ON COLUMN outside_sources.citation IS 'The commentary whose opinion it is. Null for a user''s own.';
COMMENT ON COLUMN outside_sources.given_at IS 'When it was given.';
COMMENT ON COLUMN outside_sources.borrower_text IS 'The borrower''s text at the time.';
COMMENT ON COLUMN outside_sources.source_key IS 'The same for all spellings of one citation.';
COMMENT ON COLUMN outside_sources.borrower_pk IS 'Internal key of the borrower.';
COMMENT ON COLUMN outside_sources.borrower_work IS 'The borrower''s poems.work, which its copies share.';
COMMENT ON COLUMN outside_sources.author IS 'Whose opinion it is: the commentary, or else the reviewer.';
