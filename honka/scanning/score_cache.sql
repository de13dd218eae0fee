-- name: cached
SELECT s.entry, s.revision, s.candidates
FROM scanned s
JOIN entry e ON e.pk = s.entry AND e.revision <= s.revision
WHERE s.comparison = %s AND s.model = %s AND s.entry = ANY(%b::integer[]);

-- name: revisions
SELECT pk, revision FROM entry JOIN unnest(%b::integer[]) AS pk USING (pk);
