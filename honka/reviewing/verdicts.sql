-- name: give
INSERT INTO verdict (borrower, source, verdict, reviewer, note, citation, borrower_text, source_text,
                     borrower_key, source_key, borrower_copies, source_copies)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
RETURNING number, borrower, source, verdict, reviewer, note, citation, given_at, undone_at,
          borrower_text, source_text;

-- name: undo
UPDATE verdict SET undone_at = now()
WHERE undone_at IS NULL AND number = (
    SELECT number FROM verdicts
    WHERE undone_at IS NULL AND {condition}
    ORDER BY citation IS NOT NULL, number DESC LIMIT 1
)
RETURNING number, borrower, source, verdict, reviewer, note, citation, given_at, undone_at,
          borrower_text, source_text;

-- name: history
SELECT number, borrower, source, verdict, reviewer, note, citation, given_at, undone_at,
       borrower_text, source_text
FROM verdicts WHERE {condition} ORDER BY number;

-- name: of_pair
borrower_work = (SELECT work FROM entry WHERE pk = %s)
AND source_work = (SELECT work FROM entry WHERE pk = %s)

-- name: current
SELECT b.id, s.id, verdict
FROM current_verdicts
JOIN entry b ON b.pk = borrower_pk
JOIN entry s ON s.pk = source_pk
WHERE b.form = %s
ORDER BY current_verdicts.number;
