-- name: scanned
SELECT entry, s.year, floors[1], windows
FROM scanned s JOIN entry e ON e.pk = s.entry
WHERE comparison = %s AND form = 'haiku' AND cardinality(floors) = 1;
