-- name: outdated
-- A version may have a remark after a space.
SELECT e.corpus, array_agg(e.pk)
FROM entry e LEFT JOIN haiku_reading r ON r.entry = e.pk
WHERE e.form = 'haiku' AND split_part(r.version, ' ', 1) IS DISTINCT FROM %s
GROUP BY e.corpus;
