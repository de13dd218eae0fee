-- name: form
-- Waka if there are any, since a tale's prose would swamp its poems.
SELECT form FROM unnest('{waka, haiku, prose}'::text[]) WITH ORDINALITY AS forms (form, n)
WHERE EXISTS (
    SELECT FROM entry e WHERE e.form = forms.form AND (%(corpora)s::text[] IS NULL OR corpus = ANY(%(corpora)s))
      AND (%(poet)s::text IS NULL OR e.pk = ANY(ARRAY(SELECT poems_by(%(poet)s))))
)
ORDER BY n LIMIT 1;

-- name: texts
SELECT array_agg(pk) FROM texts_counted(ARRAY(
    SELECT e.pk FROM entry e LEFT JOIN attribution a ON a.entry = e.pk
    WHERE e.form = %(form)s AND (%(corpora)s::text[] IS NULL OR e.corpus = ANY(%(corpora)s))
      AND (%(poet)s::text IS NULL OR e.pk IN (SELECT poems_by(%(poet)s)))
      AND (%(book)s::text IS NULL OR e.pk IN (SELECT poems_in_book(%(book)s)))
      AND (%(first)s::integer IS NULL OR (coalesce(a.earliest, a.latest) + a.latest) / 2 BETWEEN %(first)s AND %(last)s)
), %(once)s) pk;
