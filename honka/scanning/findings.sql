-- name: clear
WITH pairs AS (DELETE FROM pair WHERE comparison = %(comparison)s AND borrower = ANY(%(entries)b::integer[])),
     quotations AS (
         DELETE FROM quotation WHERE comparison = %(comparison)s AND passage = ANY(%(entries)b::integer[])
     )
DELETE FROM scanned WHERE comparison = %(comparison)s AND entry = ANY(%(entries)b::integer[]);

-- name: discovered
-- Sub-queries, since for a join the planner reads the whole of entry.
SELECT asked.work, (SELECT work FROM entry WHERE pk = other), min(scan)
FROM entry asked, LATERAL (
    SELECT source, scan FROM discovery WHERE borrower = asked.pk
    UNION ALL
    SELECT borrower, scan FROM discovery WHERE source = asked.pk
    OFFSET 0
) found (other, scan)
WHERE asked.work = ANY(%(works)b::integer[])
GROUP BY 1, 2;

-- name: discover
-- In order, so that two batches with rows in common cannot deadlock.
INSERT INTO discovery (borrower, source, scan)
SELECT * FROM unnest(%b::integer[], %b::integer[], %b::integer[]) ORDER BY 1, 2
ON CONFLICT DO NOTHING;
