-- name: edges
SELECT borrower_work, source_work, round(weight::numeric, 4)::float8, round(score::numeric, 4)::float8,
       verdict, direction, array_to_string(shared, ' '), relation
FROM borrowings
WHERE weight > 0 AND weight >= %s
ORDER BY borrower_work, source_work;

-- name: nodes
SELECT pk, id, anthology || ' ' || number, text, kana, corpus, anthology, poet, year
FROM poems
WHERE pk = ANY(%s::integer[])
ORDER BY pk;
