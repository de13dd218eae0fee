-- name: done
SELECT coalesce(max(value::bigint), -1) FROM state WHERE name = 'attribution_revision';

-- name: record
INSERT INTO state SELECT 'attribution_revision', max(revision) FROM corpus
ON CONFLICT (name) DO UPDATE SET value = excluded.value;

-- name: corpora
SELECT name, year, is_anthology(c) FROM corpus c;

-- name: texts
-- Whole corpora, because a name is read in the light of the others in its corpus.
SELECT e.work, e.pk, e.corpus, e.form, e.poet, e.year, e.date,
       ROW(a.entry, a.poet, a.given, a.person, a.earliest, a.latest, a.dated_by)
FROM entry e
LEFT JOIN attribution a ON a.entry = e.pk
WHERE e.work IN (SELECT work FROM entry o JOIN corpus c ON c.name = o.corpus WHERE c.revision > %s)
ORDER BY e.work;

-- name: names
WITH concerned AS (
    SELECT DISTINCT corpus FROM entry
    WHERE work IN (SELECT work FROM entry o JOIN corpus c ON c.name = o.corpus WHERE c.revision > %s)
)
SELECT named.corpus, named.poet, called.precedence, called.poet
FROM (SELECT DISTINCT corpus, poet FROM entry JOIN concerned USING (corpus) WHERE poet IS NOT NULL) named
LEFT JOIN LATERAL poets_called(named.poet, named.corpus) called ON true
ORDER BY called.precedence, called.poet;

-- name: delete
DELETE FROM attribution USING unnest(%b::integer[]) AS pk WHERE entry = pk;

-- name: not_revised
SELECT pk FROM entry JOIN unnest(%b::integer[]) AS pk USING (pk) WHERE form <> 'prose' AND revision <= %s;

-- name: revise
WITH revised AS (
    UPDATE entry e SET revision = %(revision)s FROM unnest(%(pks)b::integer[]) AS changed WHERE e.pk = changed
    RETURNING e.corpus
)
UPDATE corpus SET revision = %(revision)s WHERE name IN (SELECT corpus FROM revised);
