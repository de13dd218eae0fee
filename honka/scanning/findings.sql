-- name: clear
WITH pairs AS (DELETE FROM pair WHERE comparison = %(comparison)s AND borrower = ANY(%(entries)b::integer[])),
     quotations AS (
         DELETE FROM quotation WHERE comparison = %(comparison)s AND passage = ANY(%(entries)b::integer[])
     )
DELETE FROM scanned WHERE comparison = %(comparison)s AND entry = ANY(%(entries)b::integer[]);

-- name: discovered
SELECT borrower, source, scan FROM discovery WHERE borrower = ANY(%(ids)b::text[]) OR source = ANY(%(ids)b::text[]);

-- name: discover
-- In order, so that two batches with rows in common cannot deadlock.
INSERT INTO discovery (borrower, source, scan)
SELECT * FROM unnest(%b::text[], %b::text[], %b::integer[]) ORDER BY 1, 2
ON CONFLICT DO NOTHING;
