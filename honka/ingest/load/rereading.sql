-- name: outdated
SELECT e.corpus, array_agg(e.pk)
FROM entry e LEFT JOIN haiku_reading r ON r.entry = e.pk
WHERE e.form = 'haiku' AND r.version IS DISTINCT FROM %s
GROUP BY e.corpus;
