-- name: copies_of
SELECT pk FROM entry
WHERE work IN (SELECT DISTINCT work FROM entry JOIN unnest(%b::integer[]) AS pk USING (pk));

-- name: neighbours
-- The texts that near_pairs could pair with the touched ones: they begin or end alike, or two lines begin alike.
-- Haiku have no stored lines, so all of them are looked at.
WITH touched AS (
         SELECT pk, form, key FROM entry JOIN unnest(%(pks)b::integer[]) AS pk USING (pk) WHERE form <> 'prose'
     ),
     heads AS (
         SELECT DISTINCT position, left(line.key, %(head)s) AS head
         FROM entry_line JOIN touched ON touched.pk = entry JOIN line ON line.pk = entry_line.line
     ),
     alike AS MATERIALIZED (SELECT line.pk, position FROM line JOIN heads ON left(key, %(head)s) = head)
SELECT pk FROM entry WHERE form <> 'prose' AND left(key, %(edge)s) IN (SELECT left(key, %(edge)s) FROM touched)
UNION
SELECT pk FROM entry WHERE form <> 'prose' AND right(key, %(edge)s) IN (SELECT right(key, %(edge)s) FROM touched)
UNION
SELECT entry FROM entry_line JOIN alike ON alike.pk = line AND alike.position = entry_line.position
GROUP BY entry HAVING count(*) > 1
UNION
SELECT pk FROM entry WHERE form = 'haiku' AND EXISTS (SELECT FROM touched WHERE form = 'haiku');

-- name: all_poems
SELECT pk FROM entry WHERE form <> 'prose';

-- name: in_shared_works
-- Those of these texts that belong to another's work, or lead one that holds another.
SELECT unnest(ARRAY[pk, work]) FROM entry WHERE pk <> work
INTERSECT
SELECT unnest(%(pks)b::integer[]);

-- name: poems
SELECT coalesce(e.year, c.year), e.pk, e.form, e.key, e.line_ends
FROM entry e
JOIN unnest(%b::integer[]) AS pk USING (pk)
JOIN corpus c ON c.name = e.corpus;

-- name: works
SELECT pk, work FROM entry JOIN unnest(%b::integer[]) AS pk USING (pk);

-- name: opinions
SELECT coalesce('citation ' || citation, reviewer), borrower_entry, source_entry, verdict
FROM verdict WHERE undone_at IS NULL ORDER BY number;

-- name: set_works
WITH regrouped AS (
    UPDATE entry e SET work = new.work, revision = %(revision)s
    FROM unnest(%(pks)b::integer[], %(works)s::integer[]) AS new (pk, work)
    WHERE e.pk = new.pk
    RETURNING e.corpus
)
UPDATE corpus SET revision = %(revision)s WHERE name IN (SELECT corpus FROM regrouped);
