-- name: corpora
SELECT array_agg(name ORDER BY name), md5(string_agg(concat_ws(' ', name, revision, loaded_at), ' ' ORDER BY name))
FROM corpus c
-- With >=, this is one step in an index.
WHERE (SELECT corpus FROM entry WHERE form = 'haiku' AND corpus >= c.name ORDER BY corpus LIMIT 1) = c.name;

-- name: keys
SELECT coalesce(array_agg(pk), '{}'), coalesce(array_agg(place), '{}'), coalesce(string_agg(key, ''), '')
FROM (
    SELECT pk, array_position(%(corpora)s, corpus) - 1 AS place, rpad(key, %(kana)s::integer) AS key
    FROM entry WHERE form = 'haiku' AND key <> '' ORDER BY pk
) verses;
