-- name: by_poet
SELECT FROM poems_by(%s) LIMIT 1;

-- name: unscanned
SELECT DISTINCT corpus FROM entry e
WHERE form <> 'prose' AND key <> '' AND (corpus = ANY(%(corpora)s) OR pk IN (SELECT poems_by(%(poet)s::text)))
  AND NOT EXISTS (
      SELECT FROM scanned s JOIN comparison c ON c.pk = s.comparison
      WHERE s.entry = e.work AND s.revision >= e.revision AND c.sources = '{}'
  )
ORDER BY corpus;

-- name: sources
SELECT source_work, round(sum(weight)::numeric, 2)::float8, count(*),
       (array_agg(borrower ORDER BY weight DESC, borrower_pk))[:%(each)s::integer]
FROM borrowings
WHERE weight > 0 AND weight >= %(least)s AND {conditions}
GROUP BY source_work
ORDER BY sum(weight) DESC, source_work
LIMIT %(top)s
