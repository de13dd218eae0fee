-- name: history
-- The first four columns are pair_key's.
SELECT borrower_work, source_work,
       CASE WHEN borrower_work = source_work THEN borrower_pk END, CASE WHEN borrower_work = source_work THEN source_pk END,
       number, verdict, reviewer, note, citation, undone_at IS NOT NULL,
       (SELECT imported_from FROM verdict WHERE number = v.number)
FROM verdicts v ORDER BY number;
