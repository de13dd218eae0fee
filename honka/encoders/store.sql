-- name: near_lines
SELECT entry, similarity
FROM entries_with_near_lines(%(vectors)s::text[]::halfvec[], %(n)s::integer, %(corpora)s::text[])
WHERE EXISTS (SELECT FROM encoder WHERE active AND version = %(version)s);

-- name: near_poem
SELECT entry, similarity
FROM nearest_entries((%(vectors)s::text[])[1]::halfvec, %(n)s::integer, %(corpora)s::text[])
WHERE EXISTS (SELECT FROM encoder WHERE active AND version = %(version)s);

-- name: poem_vectors
SELECT e.pk, halfvec_send(v.embedding), ARRAY(SELECT line FROM entry_line WHERE entry = e.pk ORDER BY position)
FROM poem_embedding v
JOIN entry e ON e.pk = v.entry
WHERE e.form = 'waka' AND v.encoder = (SELECT pk FROM encoder WHERE active AND version = %s)
ORDER BY e.pk;

-- name: line_vectors
SELECT line, halfvec_send(embedding)
FROM line_embedding
WHERE encoder = (SELECT pk FROM encoder WHERE active AND version = %s);
