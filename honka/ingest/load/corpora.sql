-- name: loaded
SELECT name, title, c.year,
       count(*) FILTER (WHERE form = 'waka'), count(*) FILTER (WHERE form = 'haiku'),
       count(*) FILTER (WHERE form = 'prose'),
       origin, edition, licence, credit, aliases
FROM corpus c
LEFT JOIN entry e ON e.corpus = c.name
GROUP BY name
ORDER BY c.year, name;

-- name: info
SELECT title, origin, aliases, year, edition, licence, credit FROM corpus WHERE name = %s;

-- name: save
INSERT INTO corpus (name, title, origin, aliases, year, edition, licence, credit, revision)
VALUES (%(name)s, %(title)s, %(origin)s, %(aliases)s, %(year)s, %(edition)s, %(licence)s, %(credit)s,
        %(revision)s)
ON CONFLICT (name) DO UPDATE
SET (title, origin, aliases, year, edition, licence, credit, revision, loaded_at)
  = (excluded.title, excluded.origin, excluded.aliases, excluded.year, excluded.edition, excluded.licence,
     excluded.credit, excluded.revision, now());

-- name: redate
UPDATE entry SET revision = %(revision)s WHERE corpus = %(corpus)s RETURNING pk;

-- name: remove
DELETE FROM corpus WHERE name = %s;
