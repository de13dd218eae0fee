-- name: drop_stale
DELETE FROM text_window USING entry WHERE entry.pk = text_window.entry AND entry.revision > %s;

-- name: stale
SELECT pk FROM entry WHERE revision > %s AND form = 'waka' AND key <> '' ORDER BY pk;

-- name: poems
SELECT e.pk, e.corpus, e.work,
       coalesce(copies.year, 0), coalesce(copies.composed = copies.year, false),
       copies.ids, e.key, e.line_ends, coalesce(variants.places, '{}'), coalesce(variants.keys, '{}')
FROM unnest(%b::integer[]) AS pk
JOIN entry e USING (pk)
CROSS JOIN LATERAL (
    SELECT min(coalesce(o.year, c.year)) AS year, min(o.year) AS composed, array_agg(o.id) AS ids
    FROM (
        SELECT e.id, e.year, e.corpus
        UNION ALL
        SELECT id, year, corpus FROM entry WHERE work = e.work
    ) o
    JOIN corpus c ON c.name = o.corpus
) copies
CROSS JOIN LATERAL (
    SELECT array_agg(line ORDER BY position) AS places, array_agg(key ORDER BY position) AS keys
    FROM variant WHERE entry = e.pk AND key <> ''
) variants
ORDER BY e.pk;

-- name: terms
SELECT DISTINCT unnest(terms) FROM text_window WHERE corpus = %s;

-- name: post
INSERT INTO posting (term, corpus, weight, windows)
SELECT term, %(corpus)s, weight, windows
FROM (
    SELECT term, array_agg(pk) AS windows
    FROM (SELECT pk, unnest(terms) AS term FROM text_window WHERE corpus = %(corpus)s) held
    GROUP BY term
) gathered
JOIN unnest(%(terms)b::integer[], %(weights)b::float8[]) AS weighed (term, weight) USING (term);

-- name: record
INSERT INTO state VALUES ('index_version', %(version)s), ('index_revision', %(revision)s)
ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE state.value <> excluded.value;
