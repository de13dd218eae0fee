-- name: waiting
SELECT array_agg(pk ORDER BY pk), sum(cardinality(entries)) FROM scan_batch WHERE comparison = ANY(%s);

-- name: batch
SELECT comparison, form, entries FROM scan_batch WHERE pk = %s;
