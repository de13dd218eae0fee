-- name: coverage
SELECT count(*) FILTER (WHERE serial <= covered), count(*) FILTER (WHERE serial > covered), max(serial),
       windows_worth_a_graph()
FROM window_vector, last_window_in_graph() AS covered;

-- name: record
INSERT INTO state VALUES ('last_window_in_graph', %s) ON CONFLICT (name) DO UPDATE SET value = excluded.value;

-- name: missing
SELECT first_serial, last_serial, count(*)
FROM window_graphs() JOIN window_vector ON serial BETWEEN first_serial AND last_serial
WHERE to_regclass(format('window_vector_%s_hnsw', last_serial)) IS NULL
GROUP BY first_serial, last_serial;

-- name: build
CREATE INDEX window_vector_{last}_hnsw ON window_vector USING hnsw (embedding halfvec_ip_ops)
WITH (m = {neighbours}, ef_construction = 48) WHERE serial BETWEEN {first} AND {last};

-- name: outdated
SELECT relname FROM pg_index JOIN pg_class ON oid = indexrelid
WHERE indrelid = 'window_vector'::regclass AND relname ~ '^window_vector_\d+_hnsw$'
  AND relname NOT IN (SELECT format('window_vector_%s_hnsw', last_serial) FROM window_graphs());
