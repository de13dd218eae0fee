-- name: known
SELECT number, borrower_work, source_work, citation, verdict, note
FROM verdicts WHERE undone_at IS NULL AND citation IS NOT NULL;

-- name: standing
SELECT number, borrower_work, source_work, NULL, verdict, note FROM current_verdicts;
