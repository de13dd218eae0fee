-- name: waiting
SELECT array_agg(pk ORDER BY pk), sum(cardinality(entries)) FROM scan_batch WHERE comparison = ANY(%s);

-- name: batch
SELECT comparison, form, entries FROM scan_batch WHERE pk = %s;

-- name: claim
SELECT pg_try_advisory_lock(hashtext('honka.batch'), mod(%s, 2147483647)::integer);

-- name: release
SELECT pg_advisory_unlock(hashtext('honka.batch'), mod(%s, 2147483647)::integer);
