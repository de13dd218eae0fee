-- name: holding
-- One row for each work. Poems that open with the words come first, then those in which they open a line.
SELECT pk, start, count(*) OVER ()
FROM (
    SELECT DISTINCT ON (e.work)
           e.pk, regexp_instr(e.key, %(pattern)s) - 1 AS start, e.line_ends, coalesce(e.year, c.year) AS year
    FROM entry e
    JOIN corpus c ON c.name = e.corpus
    WHERE e.form = 'waka' AND e.key LIKE '%%' || translate(%(pattern)s, '.', '_') || '%%'
      AND (%(corpora)s::text[] IS NULL OR e.corpus = ANY(%(corpora)s))
    ORDER BY e.work, coalesce(e.year, c.year), e.pk
) held
ORDER BY start <> 0, start <> ALL(line_ends), year, pk
LIMIT %(top)s;
