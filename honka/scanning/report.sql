-- name: scans
SELECT number, started_at, finished_at, poems, passages FROM scan ORDER BY number;

-- name: counts
SELECT CASE WHEN kind = 'stock' OR coalesce(relation, 'honka') = 'honka' THEN kind ELSE relation END,
       known, count(*), count(*) FILTER (WHERE score >= %(likely)s)
FROM borrowings WHERE first_scan = %(scan)s GROUP BY 1, known
UNION ALL
SELECT 'quotation', known, count(*), count(*) FILTER (WHERE score >= %(likely)s)
FROM quotations WHERE first_scan = %(scan)s GROUP BY known;

-- name: copies
SELECT (array_agg(text ORDER BY pk <> work))[1], array_agg(id ORDER BY pk <> work, pk), count(*) OVER ()
FROM entry
WHERE form = 'waka'
GROUP BY work
HAVING count(*) > 1 AND max(revision) > (SELECT coalesce(max(revision), 0) FROM scan WHERE number < %s)
ORDER BY max(pk) DESC
LIMIT %s;

-- name: credits
SELECT title, credit, licence FROM corpus WHERE name = ANY(%s) ORDER BY year, name;
