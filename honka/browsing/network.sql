-- name: edges
SELECT borrower_work, source_work, round(weight::numeric, 4)::float8, round(score::numeric, 4)::float8,
       verdict, direction, array_to_string(shared, ' '), relation
FROM borrowings
WHERE weight > 0 AND weight >= %s
ORDER BY borrower_work, source_work;

-- name: nodes
SELECT pk, id, c.title || ' ' || number, text, kana, corpus, c.title, coalesce(a.poet, e.poet), coalesce(e.year, c.year)
FROM entry e JOIN corpus c ON c.name = e.corpus LEFT JOIN attribution a ON a.entry = e.pk
WHERE pk = ANY(%s::integer[])
ORDER BY pk;
