-- name: posted
SELECT pk, corpus, terms, packed FROM text_window WHERE pk = ANY(%b::integer[]);

-- name: terms
SELECT DISTINCT unnest(terms) FROM text_window WHERE corpus = %s;

-- name: of_works
SELECT w.pk FROM entry e JOIN text_window w ON w.entry = e.pk
WHERE e.work = ANY(%(works)b::integer[]) AND w.corpus = %(corpus)s;

-- name: post
-- Posts the windows of some works, or of all, in place of those that are withdrawn.
INSERT INTO posting (term, corpus, weight, windows)
SELECT term, %(corpus)s, weight, coalesce(windows, '{}')
FROM unnest(%(terms)b::integer[], %(weights)b::float8[]) AS weighed (term, weight)
LEFT JOIN (
    SELECT term, array_agg(pk) AS windows
    FROM (
        -- Of copies that read alike, one will do. Many would crowd every other poem out of the candidates.
        SELECT min(w.pk) AS pk, terms FROM text_window w JOIN entry e ON e.pk = w.entry
        WHERE w.corpus = %(corpus)s AND (%(works)b::integer[] IS NULL OR e.work = ANY(%(works)b::integer[]))
        GROUP BY work, terms
    ) held, unnest(terms) AS term
    GROUP BY term
) gathered USING (term)
ON CONFLICT (term, corpus) DO UPDATE
SET windows = ARRAY(SELECT pk FROM unnest(posting.windows) AS pk WHERE pk <> ALL(%(withdrawn)b::integer[]))
              || excluded.windows;

-- name: drop_empty
DELETE FROM posting WHERE term = ANY(%(terms)b::integer[]) AND corpus = %(corpus)s AND windows = '{}';
