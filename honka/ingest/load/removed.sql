-- name: users_work
-- The two tables of verdicts count apart, so one's numbers are negated.
WITH text AS (SELECT unnest(%(pks)s::integer[]) AS pk),
     judged AS (
         SELECT number, undone_at, pk FROM verdict JOIN text ON pk = borrower_entry
         UNION ALL
         SELECT number, undone_at, pk FROM verdict JOIN text ON pk = source_entry
         UNION ALL
         SELECT -number, undone_at, pk FROM outside_verdict JOIN text ON pk = borrower_entry
     ),
     filled AS (SELECT pk FROM filled_detail JOIN text ON pk = entry)
SELECT (SELECT count(DISTINCT number) FROM judged WHERE undone_at IS NULL), (SELECT count(*) FROM filled),
       ARRAY(SELECT pk FROM judged UNION SELECT pk FROM filled);

-- name: pin_replies
-- The poem that a removed one answers may be renumbered before it returns.
UPDATE filled_detail f SET value = to_jsonb(%s::text || asked.pk)
FROM entry asked
WHERE f.field = 'reply_to' AND asked.id = %s || ':' || (f.value #>> '{}') AND f.entry = ANY(%s::integer[]);

-- name: removed
SELECT pk, number, text, key, digest FROM removed_text WHERE corpus = %s ORDER BY text = '', pk;

-- name: forget_returned
DELETE FROM removed_text r USING entry e WHERE r.corpus = %s AND e.pk = r.pk;

-- name: free_numbers
UPDATE removed_text SET number = NULL
WHERE corpus = %(corpus)s AND NOT EXISTS (SELECT FROM removed_text WHERE corpus = %(corpus)s AND text <> '');
