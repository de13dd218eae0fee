-- name: edges
SELECT borrower_work, source_work, weight, score, verdict, direction, array_to_string(shared, ' ')
FROM borrowings, borrowing_weight(score, verdict, kind, direction) AS weight
WHERE weight > 0 AND weight >= %s
ORDER BY borrower_work, source_work;

-- name: nodes
SELECT pk, id, anthology || ' ' || number, text, kana, corpus, anthology, poet, year
FROM poems
WHERE pk = ANY(%s::integer[])
ORDER BY pk;
