-- name: neighbours
SELECT e.pk,
       ARRAY(SELECT pk FROM entry WHERE corpus = e.corpus AND position < e.position ORDER BY position DESC LIMIT %(count)s),
       ARRAY(SELECT pk FROM entry WHERE corpus = e.corpus AND position > e.position ORDER BY position LIMIT %(count)s)
FROM entry e WHERE e.pk = ANY(%(pks)b::integer[]);

-- name: holders
-- For each probe, counted from 0, the passage of each work that holds it. One that a work repeats places nothing.
SELECT place - 1, e.corpus, min(e.position), c.title, coalesce(min(e.year), c.year)
FROM unnest(%b::text[]) WITH ORDINALITY AS probes (probe, place)
-- OFFSET keeps the planner to the trigram index.
CROSS JOIN LATERAL (SELECT corpus, position, year, form FROM entry WHERE key LIKE '%%' || probe || '%%' OFFSET 0) e
JOIN corpus c ON c.name = e.corpus
WHERE e.form = 'prose' AND EXISTS (SELECT FROM entry WHERE form = 'prose')
GROUP BY place, e.corpus, c.title, c.year HAVING count(*) = 1
ORDER BY place, e.corpus;

-- name: at
SELECT pk, id FROM entry WHERE corpus = %s AND position = %s LIMIT 1;

-- name: poems_near
SELECT DISTINCT e.work, e.key, c.title
FROM unnest(%(corpora)b::text[], %(positions)b::integer[]) AS hit (corpus, place)
JOIN entry e ON e.corpus = hit.corpus AND e.position BETWEEN place - %(within)s AND place + %(within)s
JOIN corpus c ON c.name = e.corpus
WHERE e.form = 'waka' AND e.key <> ''
ORDER BY 1, 2, 3;
