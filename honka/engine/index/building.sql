-- name: revise_replies
-- A poem changes with the one that it answers, and which that is depends on its headnote and its neighbours.
WITH changed AS (
         SELECT name, revision, EXISTS (SELECT FROM entry WHERE form = 'prose' AND corpus = name) AS has_prose
         FROM corpus WHERE revision > %(done)s
     ),
     replies AS MATERIALIZED (
         SELECT e.pk, c.revision, w.answers, poem_answered(e) AS answered
         FROM changed c
         JOIN entry e ON e.corpus = c.name AND e.revision <= %(done)s
         JOIN text_window w ON w.entry = e.pk
         WHERE c.has_prose OR e.headnote IS NOT NULL OR e.reply_to IS NOT NULL OR w.answers IS NOT NULL
     )
UPDATE entry SET revision = r.revision
FROM replies r LEFT JOIN entry answered ON answered.id = r.answered
WHERE entry.pk = r.pk AND (answered.pk IS DISTINCT FROM r.answers OR answered.revision > %(done)s);

-- name: outdated
-- The windows of poems that have changed or gone.
SELECT ARRAY(
    SELECT w.pk FROM entry e JOIN text_window w ON w.entry = e.pk WHERE e.revision > %s
    UNION ALL
    SELECT pk FROM text_window WHERE entry IS NULL
);

-- name: stale
SELECT pk FROM entry WHERE revision > %s AND form = 'waka' AND key <> '' ORDER BY pk;

-- name: poems
WITH wanted AS (
         SELECT pk, id, corpus, work, key, line_ends, theme_of(poem_section(book, division)) AS theme,
                (SELECT pk FROM entry WHERE id = answered) AS answers
         FROM unnest(%b::integer[]) AS pk JOIN entry e USING (pk), poem_answered(e) AS answered
     ),
     copies AS (
         SELECT work, min(coalesce(o.year, c.year)) AS year,
                coalesce(array_agg(o.id) FILTER (WHERE c.origin <> 'user'), '{}') AS ids
         FROM (SELECT DISTINCT work FROM wanted) works
         JOIN entry o USING (work)
         JOIN corpus c ON c.name = o.corpus
         GROUP BY work
     )
SELECT e.pk, e.corpus, e.work,
       coalesce(copies.year, 0), ROW(a.earliest, a.latest, a.dated_by, coalesce(a.person, 0)),
       copies.ids, e.id, e.theme, e.answers, e.key, e.line_ends, coalesce(variants.places, '{}'), coalesce(variants.keys, '{}')
FROM wanted e
JOIN copies USING (work)
LEFT JOIN attribution a ON a.entry = e.pk
CROSS JOIN LATERAL (
    SELECT array_agg(line ORDER BY position) AS places, array_agg(key ORDER BY position) AS keys
    FROM variant WHERE entry = e.pk AND key <> ''
) variants
ORDER BY e.pk;

-- name: analyse
ANALYZE text_window (pk, entry, corpus, answers), posting (term, corpus), window_vector (serial, corpus);

-- name: record
INSERT INTO state VALUES ('index_version', %(version)s), ('index_revision', %(revision)s)
ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE state.value <> excluded.value;
