-- name: windows
-- Every window, its poem, and whether that is new or changed. In any corpus it may be a rival.
SELECT coalesce(array_agg(s.pk), '{}'), coalesce(array_agg(s.entry), '{}'),
       coalesce(array_agg(e.revision > %(since)s), '{}')
FROM text_window s JOIN entry e ON e.pk = s.entry;

-- name: scanned
SELECT entry FROM scanned WHERE comparison = %(comparison)s;

-- name: floors
SELECT entry, year, floors FROM scanned WHERE comparison = %s AND windows IS NULL AND cardinality(floors) = %s;

-- name: scanned_rows
SELECT entry, s.year, candidates, CASE form WHEN 'prose' THEN coalesce(windows, '') ELSE '' END
FROM scanned s JOIN entry e ON e.pk = s.entry WHERE comparison = %s;
