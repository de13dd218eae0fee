-- name: first_years
SELECT e.id, least(coalesce(e.year, c.year), (
    SELECT min(coalesce(o.year, oc.year)) FROM entry o JOIN corpus oc ON oc.name = o.corpus
    WHERE o.work = e.work
))
FROM entry e
JOIN corpus c ON c.name = e.corpus
WHERE e.pk = ANY(%s::integer[]);
