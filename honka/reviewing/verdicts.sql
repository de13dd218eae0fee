-- name: give
-- No copy stands in for a poem in a verdict on that poem and its own copy.
INSERT INTO verdict (borrower, source, verdict, reviewer, note, citation, borrower_text, source_text,
                     borrower_key, source_key, borrower_entry, source_entry, borrower_copies, source_copies, imported_from)
SELECT b.id, s.id, %(verdict)s, %(reviewer)s, %(note)s, %(citation)s, b.text, s.text, b.key, s.key, b.pk, s.pk,
       ARRAY(SELECT pk FROM entry WHERE work = b.work AND work <> s.work AND pk <> b.pk ORDER BY pk LIMIT 50),
       ARRAY(SELECT pk FROM entry WHERE work = s.work AND work <> b.work AND pk <> s.pk ORDER BY pk LIMIT 50), %(file)s
FROM entry b, entry s
WHERE b.pk = %(borrower)s AND s.pk = %(source)s
RETURNING number;

-- name: undo
UPDATE verdict SET undone_at = now() WHERE undone_at IS NULL AND number = %s;

-- name: verdicts
SELECT number, borrower, source, verdict, reviewer, note, citation, given_at, undone_at,
       borrower_text, source_text
FROM verdicts WHERE {condition} ORDER BY number;

-- name: latest
number = (
    SELECT max(number) FROM verdict
    WHERE undone_at IS NULL AND reviewer = coalesce(%(reviewer)s, reviewer)
      AND coalesce(number = %(number)s::numeric, citation IS NULL)
)

-- name: of_pair
borrower_work = (SELECT work FROM entry WHERE pk = %(borrower)s)
AND source_work = (SELECT work FROM entry WHERE pk = %(source)s)
AND (borrower_work <> source_work OR (borrower_pk, source_pk) = (%(borrower)s, %(source)s))

-- name: ever_joined
SELECT FROM entry b
JOIN verdict v ON v.borrower_entry = b.pk
JOIN entry s ON s.pk = v.source_entry
WHERE b.work = ANY(%(works)s) AND s.work = ANY(%(works)s) AND v.verdict = 'variant';

-- name: current
SELECT b.id, s.id, verdict
FROM current_verdicts
JOIN entry b ON b.pk = borrower_pk
JOIN entry s ON s.pk = source_pk
WHERE b.form = 'waka' AND verdicts <@ ARRAY[verdict, 'unsure']
ORDER BY current_verdicts.number;
