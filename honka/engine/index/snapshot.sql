-- name: state
SELECT (SELECT value FROM state WHERE name = 'index_version'),
       md5(string_agg(concat_ws(' ', name, revision, loaded_at), ' ' ORDER BY name)),
       (SELECT token::text FROM index_change ORDER BY pk DESC LIMIT 1),
       (SELECT coalesce(max(pk), 0) + 1 FROM text_window),
       (SELECT name FROM encoder WHERE active),
       json_agg(json_build_array(name, year, origin) ORDER BY name)
FROM corpus c
-- With >=, this is one step in an index. With =, the planner reads the whole table for a corpus without waka.
WHERE (SELECT corpus FROM text_window WHERE corpus >= c.name ORDER BY corpus LIMIT 1) = c.name;

-- name: postings
-- An array's binary form has a header of 20 bytes, and then each element after its length.
SELECT coalesce(string_agg(int4send(term) || int4send(array_position(%b::text[], corpus) - 1)
                           || int4send(cardinality(windows)) || float4send(weight), ''), ''),
       coalesce(string_agg(substr(array_send(windows), 21), ''), '')
FROM (SELECT * FROM posting WHERE term = ANY(%b::integer[]) ORDER BY term) found;

-- name: terms
SELECT ARRAY(SELECT DISTINCT term FROM posting);

-- name: every_window
SELECT ARRAY(SELECT pk FROM text_window);

-- name: windows
SELECT string_agg(packed, ''::bytea ORDER BY pk), string_agg(corpus, E'\n' ORDER BY pk)
FROM text_window WHERE pk = ANY(%b::integer[]);

-- name: vectors
SELECT window_pk, halfvec_send(embedding) FROM window_vector WHERE corpus = %s;

-- name: windows_in
SELECT coalesce(array_agg(s.pk ORDER BY wanted.place, s.pk), '{}')
FROM unnest(%b::integer[]) WITH ORDINALITY AS wanted (entry, place)
JOIN text_window s USING (entry);

-- name: first_windows
SELECT coalesce(array_agg(s.pk), '{}')
FROM (SELECT pk FROM entry WHERE corpus = ANY(%s) AND form = 'waka' AND key <> '' ORDER BY corpus, position LIMIT %s) e
JOIN text_window s ON s.entry = e.pk;

-- name: windows_named
SELECT coalesce(array_agg(s.pk ORDER BY s.pk), '{}') FROM entry e JOIN text_window s ON s.entry = e.pk WHERE e.id = ANY(%s);

-- name: windows_by_id
-- With the place of each one's id in the list, from 0. A user's poem that has such an id is another poem.
SELECT coalesce(array_agg(s.pk), '{}'), coalesce(array_agg(place - 1), '{}')
FROM unnest(%b::text[]) WITH ORDINALITY AS wanted (id, place)
JOIN entry e USING (id)
JOIN corpus c ON c.name = e.corpus AND c.origin <> 'user'
JOIN text_window s ON s.entry = e.pk;
