-- name: give
INSERT INTO outside_verdict (borrower, source, source_text, source_key, verdict, reviewer, note, citation,
                             borrower_text, borrower_key, borrower_entry, borrower_copies, imported_from)
SELECT b.id, %(name)s, %(text)s, %(key)s, %(verdict)s, %(reviewer)s, %(note)s, %(citation)s,
       b.text, b.key, b.pk, ARRAY(SELECT pk FROM entry WHERE work = b.work AND pk <> b.pk ORDER BY pk LIMIT 50), %(file)s
FROM entry b
WHERE b.pk = %(borrower)s
RETURNING number;

-- name: undo
UPDATE outside_verdict SET undone_at = now()
WHERE undone_at IS NULL AND number = %(number)s::numeric AND reviewer = coalesce(%(reviewer)s, reviewer);

-- name: history
SELECT number, borrower, source, source_text, verdict, reviewer, note, citation, given_at, undone_at, borrower_text
FROM outside_verdicts WHERE {condition} ORDER BY number;

-- name: files
SELECT number, imported_from FROM outside_verdict;

-- name: any
SELECT FROM outside_verdict LIMIT 1;

-- name: on_texts
-- True of every verdict that judged_text gives to one of these texts, and of a few more.
borrower_entry = ANY(%(borrower_pks)s::integer[]) OR borrower_copies && %(borrower_pks)s::integer[]
OR borrower_key IN (SELECT key FROM entry WHERE pk = ANY(%(borrower_pks)s::integer[]))

-- name: sources
-- It has the columns of borrowings that a selection tests, with nulls for what only a loaded source has.
SELECT borrower_pk, source, source_text, opinions, disputed
FROM (
    SELECT (array_agg(borrower_pk ORDER BY number))[1] AS borrower_pk, borrower_work, min(number) AS first,
           (array_agg(source ORDER BY number DESC))[1] AS source,
           (array_agg(source_text ORDER BY source_text IS NULL, number DESC))[1] AS source_text,
           (array_agg(verdict ORDER BY citation IS NOT NULL, verdict = 'unsure', number DESC))[1] AS verdict,
           coalesce(array_agg(verdict) FILTER (WHERE citation IS NULL), array_agg(verdict)) AS verdicts,
           count(DISTINCT nullif(verdict, 'unsure')) > 1 AS disputed, min(citation) AS citation,
           jsonb_agg(jsonb_build_object(
               'number', number, 'verdict', verdict, 'reviewer', reviewer, 'note', note, 'citation', citation
           ) ORDER BY number) AS opinions,
           NULL::integer AS source_pk, NULL::integer AS source_work, NULL::float8 AS score, NULL AS direction,
           NULL AS model_relation, NULL::integer AS first_scan, false AS new, NULL::float8 AS weight,
           NULL AS borrower_corpus, NULL AS counted_corpus
    FROM outside_sources
    GROUP BY borrower_work, source_key
) held
CROSS JOIN LATERAL (
    SELECT corpus AS its_corpus, position AS its_position, CASE form WHEN 'prose' THEN 'quotation' ELSE 'borrowing' END AS kind
    FROM entry WHERE pk = borrower_pk
) borrower
WHERE {conditions}
ORDER BY (SELECT year FROM corpus WHERE name = its_corpus), its_corpus, its_position, first;

-- name: commentaries
SELECT citation
FROM (SELECT citation, undone_at FROM verdict UNION ALL SELECT citation, undone_at FROM outside_verdict) given
WHERE citation IS NOT NULL AND undone_at IS NULL
GROUP BY citation ORDER BY count(*) DESC, citation LIMIT 100;
