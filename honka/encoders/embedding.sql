-- name: same_weights
SELECT pk FROM encoder WHERE active AND name = %s AND version = %s;

-- name: register
INSERT INTO encoder (name, version, dimensions, line_dimensions) VALUES (%s, %s, %s, %s) RETURNING pk;

-- name: drop_stale
DELETE FROM poem_embedding v USING entry e
WHERE v.encoder = %s AND e.pk = v.entry AND e.revision <> v.revision;

-- name: coverage
-- For each index, the rows that it holds and those that it should.
VALUES ((SELECT count(*) FROM poem_embedding WHERE encoder = %(encoder)s AND in_graph),
        (SELECT count(*) FROM entry WHERE form <> 'haiku')),
       ((SELECT count(*) FROM line_embedding WHERE encoder = %(encoder)s), (SELECT count(*) FROM line));

-- name: reuse_poems
INSERT INTO poem_embedding (entry, encoder, revision, in_graph, embedding)
SELECT entry, %(new)s, revision, in_graph, embedding FROM poem_embedding WHERE encoder = %(old)s;

-- name: reuse_lines
INSERT INTO line_embedding (line, encoder, embedding)
SELECT line, %(new)s, embedding FROM line_embedding WHERE encoder = %(old)s;

-- name: missing_poems
-- EXCEPT stays linear whatever the planner believes of tables that this transaction has just filled.
SELECT pk FROM entry EXCEPT SELECT entry FROM poem_embedding WHERE encoder = %s ORDER BY 1;

-- name: missing_lines
SELECT pk FROM line EXCEPT SELECT line FROM line_embedding WHERE encoder = %s ORDER BY 1;

-- name: poem_texts
-- Haiku are compared only on request, and then exactly. In the index, they would only be in the way.
SELECT pk, text, key, revision, form <> 'haiku' FROM entry WHERE pk = ANY(%s::integer[]) ORDER BY pk;

-- name: line_texts
SELECT pk, text, key FROM line WHERE pk = ANY(%s::integer[]) ORDER BY pk;

-- name: copy_poems
COPY poem_embedding (entry, encoder, revision, in_graph, embedding) FROM STDIN (FORMAT binary)

-- name: copy_lines
COPY line_embedding (line, encoder, embedding) FROM STDIN (FORMAT binary)

-- name: index_poems
-- The vectors have length 1, so the inner product is their cosine.
CREATE INDEX {name} ON poem_embedding USING ivfflat ((embedding::halfvec({dimensions})) halfvec_ip_ops)
WITH (lists = {size}) WHERE encoder = {encoder} AND in_graph;

-- name: index_lines
CREATE INDEX {name} ON line_embedding USING hnsw ((embedding::halfvec({dimensions})) halfvec_ip_ops)
WITH (m = {size}, ef_construction = 24) WHERE encoder = {encoder};
