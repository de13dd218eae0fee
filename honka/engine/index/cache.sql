-- name: record
WITH added AS (INSERT INTO index_change (terms, windows, corpora) VALUES (%b, %b, %s) RETURNING pk)
DELETE FROM index_change WHERE pk <= (SELECT pk FROM added) - %s;

-- name: since
-- The first row is the change that a cache has seen, unless that has been forgotten.
SELECT terms, windows, corpora FROM index_change
WHERE pk >= (SELECT pk FROM index_change WHERE token = %s::uuid) ORDER BY pk;
