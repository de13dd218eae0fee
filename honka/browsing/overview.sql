-- name: totals
-- The views anthology_borrowing and most_borrowed, in one pass over the pairs. A flow has no source_work.
-- Summing by copy first spares mode() its sort of all the pairs.
SELECT borrower_corpus, counted_corpus, source_work, (array_agg(source_pk ORDER BY pairs DESC, source_pk))[1],
       round(sum(weight)::numeric, 2)::float8, sum(confirmed)::integer
FROM (
    SELECT borrower_corpus, counted_corpus, source_work, source_pk, count(*) AS pairs, sum(weight) AS weight,
           count(*) FILTER (WHERE 'honka' = ANY(verdicts)) AS confirmed
    FROM borrowings
    WHERE weight > 0
    GROUP BY GROUPING SETS ((borrower_corpus, counted_corpus), (source_work, source_pk))
) by_copy
GROUP BY 1, 2, 3;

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
