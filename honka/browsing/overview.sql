-- name: totals
-- The views anthology_borrowing and most_borrowed, in one pass over the pairs. A flow has no source_work.
SELECT borrower_corpus, counted_corpus, source_work, mode() WITHIN GROUP (ORDER BY source_pk),
       round(sum(weight)::numeric, 2)::float8, count(*) FILTER (WHERE 'honka' = ANY(verdicts))
FROM borrowings
WHERE weight > 0
GROUP BY GROUPING SETS ((borrower_corpus, counted_corpus), (source_work));

-- name: moment
-- It changes whenever anything is written on the server.
SELECT concat_ws(' ', pg_postmaster_start_time(), current_database(), current_schema(), pg_current_snapshot());

-- name: most_borrowed
SELECT id, poet, text, expected, confirmed
FROM unnest(%s::integer[], %s::float8[], %s::integer[]) totals (pk, expected, confirmed)
JOIN poems USING (pk)
ORDER BY expected DESC, id
LIMIT %s;

-- name: any_scan
SELECT FROM scan LIMIT 1;
