-- name: clear
WITH pairs AS (DELETE FROM pair WHERE comparison = %(comparison)s AND borrower = ANY(%(entries)b::integer[])),
     quotations AS (
         DELETE FROM quotation WHERE comparison = %(comparison)s AND passage = ANY(%(entries)b::integer[])
     )
DELETE FROM scanned WHERE comparison = %(comparison)s AND entry = ANY(%(entries)b::integer[]);

-- name: discovered
WITH asked AS (SELECT pk FROM entry WHERE work = ANY(%(works)b::integer[]))
SELECT least(b.work, s.work), greatest(b.work, s.work), min(scan)
FROM (
    SELECT discovery.* FROM discovery JOIN asked ON pk = borrower
    UNION ALL
    SELECT discovery.* FROM discovery JOIN asked ON pk = source
) d
JOIN entry b ON b.pk = d.borrower
JOIN entry s ON s.pk = d.source
GROUP BY 1, 2;

-- name: discover
-- In order, so that two batches with rows in common cannot deadlock.
INSERT INTO discovery (borrower, source, scan)
SELECT * FROM unnest(%b::integer[], %b::integer[], %b::integer[]) ORDER BY 1, 2
ON CONFLICT DO NOTHING;
