-- name: add_comparison
INSERT INTO comparison (borrowers, sources, top, min_score, model, prose_model, revision)
SELECT %(borrowers)s, %(sources)s, %(top)s, %(min_score)s, '', '', 0
WHERE NOT EXISTS (SELECT FROM comparison WHERE borrowers = %(borrowers)s::text[] AND sources = %(sources)s::text[]);

-- name: update_comparison
UPDATE comparison
SET (top, min_score, model, prose_model, revision) = (%(top)s, %(min_score)s, %(model)s, %(prose_model)s, %(revision)s)
WHERE pk = %(pk)s;

-- name: scope
-- The texts that may borrow. The earliest copy of a poem stands for all of them.
SELECT pk, form, revision FROM entry
WHERE (form <> 'prose' OR %(prose_model)s <> '') AND key <> '' AND pk IN (
    SELECT work FROM entry WHERE %(borrowers)s::text[] = '{}' OR corpus = ANY(%(borrowers)s)
)

-- name: drop_former_borrowers
WITH scope AS ({scope}),
     former AS (
         DELETE FROM scanned s WHERE comparison = %(pk)s AND NOT EXISTS (SELECT FROM scope WHERE pk = s.entry)
         RETURNING entry
     ),
     pairs AS (DELETE FROM pair USING former WHERE comparison = %(pk)s AND borrower = entry)
DELETE FROM quotation USING former WHERE comparison = %(pk)s AND passage = entry;

-- name: due
SELECT form, array_agg(pk ORDER BY pk)
FROM (
    SELECT scope.pk, form
    FROM ({scope}) scope
    LEFT JOIN scanned s ON s.entry = scope.pk AND s.comparison = %(pk)s
    LEFT JOIN unnest(%(touched)b::integer[]) AS touched ON touched = scope.pk
    WHERE s.entry IS NULL OR scope.revision > s.revision OR touched IS NOT NULL
       OR CASE form WHEN 'prose' THEN %(all_prose)s ELSE %(all_poems)s END
       OR form = 'haiku' AND s.model <> %(verse_model)s
    EXCEPT
    SELECT unnest(entries), form FROM scan_batch WHERE comparison = %(pk)s
) due
GROUP BY form
ORDER BY form DESC;

-- name: verse_due
-- Whether any verse was not scanned by this model. A comparison does not record that model.
SELECT FROM entry e
WHERE form = 'haiku' AND key <> '' AND pk = work AND (%(borrowers)s::text[] = '{}' OR corpus = ANY(%(borrowers)s))
  AND NOT EXISTS (SELECT FROM scanned s WHERE (comparison, s.entry, model) = (%(pk)s, e.pk, %(verse_model)s))
LIMIT 1;

-- name: standing
SELECT (SELECT coalesce(max(number), 0) FROM scan),
       coalesce((SELECT finished_at IS NULL FROM scan ORDER BY number DESC LIMIT 1), false),
       EXISTS (SELECT FROM scan_batch WHERE comparison = ANY(%s));

-- name: open_scan
INSERT INTO scan (number, revision, poems, passages) VALUES (%(number)s, %(revision)s, %(waka)s::integer + %(haiku)s, %(prose)s)
ON CONFLICT (number) DO UPDATE
SET revision = excluded.revision, poems = scan.poems + excluded.poems, passages = scan.passages + excluded.passages;

-- name: lengths
SELECT pk, length(key) FROM entry JOIN unnest(%b::integer[]) AS pk USING (pk) ORDER BY pk;
