-- name: poems
WITH copies AS MATERIALIZED (
    SELECT o.work, (array_agg(o.id ORDER BY coalesce(o.year, oc.year), o.pk))[:%(copies)s::integer + 1] AS ids
    FROM entry o
    JOIN corpus oc ON oc.name = o.corpus
    WHERE o.work = ANY(ARRAY(SELECT DISTINCT work FROM entry WHERE pk = ANY(%(pks)s::integer[])))
    GROUP BY o.work
)
SELECT e.pk, e.id, e.corpus, c.title, e.form,
       coalesce(a.poet, e.poet), e.book, e.headnote, coalesce(e.year, c.year), e.translation, e.original,
       coalesce(e.poet, a.given), a.earliest, a.latest, a.dated_by, coalesce(a.person, 0), e.work,
       section, theme_of(section), poem_answered(e), NOT e.kana_given, e.text_status, e.poet IS NOT NULL, coalesce(e.extra, '{}'),
       (array_remove(copies.ids, e.id))[:%(copies)s::integer],
       e.text, e.kana, e.starts, e.ends, e.line_ends
FROM entry e
JOIN corpus c ON c.name = e.corpus
LEFT JOIN attribution a ON a.entry = e.pk
CROSS JOIN poem_section(e.book, e.division) AS section
JOIN copies ON copies.work = e.work
WHERE e.pk = ANY(%(pks)s::integer[]);

-- name: corpora_named
-- A corpus's own name wins over another's title or alias.
SELECT name FROM corpus
WHERE name = lower(%(name)s)
   OR (title = %(name)s OR lower(%(name)s) = ANY(aliases))
      AND NOT EXISTS (SELECT FROM corpus WHERE name = lower(%(name)s))
ORDER BY year, name;
