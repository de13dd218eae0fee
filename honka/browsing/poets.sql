-- name: poets
SELECT held.poet, held.poems, {columns}
FROM (
    SELECT a.poet, count(DISTINCT e.work) AS poems
    FROM attribution a JOIN entry e ON e.pk = a.entry
    WHERE a.poet IS NOT NULL AND e.form <> 'prose' AND ({condition})
      AND (%(corpora)s::text[] IS NULL OR e.corpus = ANY(%(corpora)s))
    GROUP BY a.poet
) held
LEFT JOIN poet p ON p.name = held.poet
ORDER BY {order}, held.poet;

-- name: by_poems
held.poems DESC

-- name: by_born
p.born

-- name: by_reading
coalesce(nullif(p.reading, ''), held.poet) COLLATE "C"

-- name: by_any_name
a.poet IN (
    SELECT poet FROM (SELECT DISTINCT poet FROM attribution OFFSET 0) names
    WHERE strpos(modern_kanji(poet), (SELECT modern_kanji(%(name)s))) > 0
    UNION
    SELECT poet FROM poets_called(%(name)s)
    UNION
    SELECT poet FROM poet_name WHERE strpos(key, (SELECT nullif(name_key(%(name)s), ''))) > 0
)

-- name: standard_name
SELECT coalesce((SELECT poet FROM attribution WHERE poet = %(name)s LIMIT 1), poet_named(%(name)s));

-- name: corpora
SELECT c.name, count(DISTINCT e.work)
FROM attribution a JOIN entry e ON e.pk = a.entry JOIN corpus c ON c.name = e.corpus
WHERE a.poet = %s AND e.form <> 'prose'
GROUP BY c.name ORDER BY c.year, c.name;

-- name: poems
SELECT pk FROM (
    SELECT DISTINCT ON (e.work) e.pk, c.year, c.name, e.position
    FROM attribution a JOIN entry e ON e.pk = a.entry JOIN corpus c ON c.name = e.corpus
    WHERE a.poet = %(name)s AND e.form <> 'prose' AND (%(corpora)s::text[] IS NULL OR e.corpus = ANY(%(corpora)s))
    ORDER BY e.work, c.year, c.name, e.position
) earliest
ORDER BY year, name, position
LIMIT %(limit)s OFFSET %(offset)s;

-- name: pairs
SELECT borrower_work, source_work, {other}_poet, coalesce('honka' = ANY(verdicts), false)
FROM borrowings WHERE {conditions};

-- name: themes
WITH held AS MATERIALIZED (
    SELECT work, coalesce(book, '') AS book, coalesce(division, '') AS division FROM entry WHERE work = ANY(%s::integer[])
),
books AS MATERIALIZED (
    SELECT book, division, theme_of(poem_section(book, division)) AS theme FROM (SELECT DISTINCT book, division FROM held) each
)
SELECT work, array_agg(DISTINCT theme) FROM held JOIN books USING (book, division) WHERE theme IS NOT NULL GROUP BY work;
