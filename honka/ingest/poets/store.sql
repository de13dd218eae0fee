-- name: stamp
INSERT INTO state
SELECT 'poets', md5(%s || coalesce(string_agg(o::text, '' ORDER BY name), '')) FROM own_poet o
ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE state.value <> excluded.value;

-- name: own
SELECT {columns}, poet_named(name) FROM own_poet ORDER BY name;

-- name: own_named
SELECT typed, (SELECT name FROM own_poet WHERE name IN (typed, poet_named(typed)) ORDER BY name <> typed LIMIT 1)
FROM unnest(%s::text[]) AS typed;

-- name: add_names
INSERT INTO poet_name (key, corpus, poet)
SELECT DISTINCT key, lower(corpus), poet
FROM unnest(%b::text[], %b::text[], %b::text[]) AS names (name, corpus, poet), name_key(name) AS key
WHERE key <> '';

-- name: find
WITH called AS (SELECT poet FROM poets_called(%(name)s))
SELECT {columns} FROM poet p
WHERE kind IN ('person', 'collection') AND (origin = 'user' OR NOT %(own)s)
  AND (%(name)s::text IS NULL OR name IN (SELECT poet FROM called) OR NOT EXISTS (SELECT FROM called) AND name IN (
      SELECT poet FROM poet_name WHERE strpos(key, (SELECT nullif(name_key(%(name)s), ''))) > 0
  ))
ORDER BY born, name;
