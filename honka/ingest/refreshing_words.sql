-- name: forget_outdated
-- Forms have no version of their own, so all go together.
WITH outdated AS (SELECT FROM state WHERE name = 'words' AND value <> %(version)s),
     texts AS (DELETE FROM text_words USING outdated),
     counts AS (DELETE FROM word_count USING outdated),
     forms AS (DELETE FROM word_form USING outdated)
UPDATE variant SET marked = NULL FROM outdated;

-- name: stale
SELECT e.pk, e.corpus
FROM entry e LEFT JOIN text_words w ON w.entry = e.pk
WHERE e.revision > %(since)s::bigint - (%(since)s = 0)::integer
  AND w.digest IS DISTINCT FROM substr(sha256(convert_to(concat_ws(' ', %(version)s::text, e.text, e.kana), 'UTF8')), 1, 8)
ORDER BY e.pk;

-- name: texts
SELECT pk, id, form, text, kana, starts, ends, line_ends FROM unnest(%b::integer[]) AS pk JOIN entry USING (pk) ORDER BY pk;

-- name: fetched
SELECT name FROM corpus WHERE origin = 'catalogue' AND name = ANY(%s);

-- name: unmarked_variants
SELECT v.entry, v.position, e.form, v.text, v.kana FROM variant v JOIN entry e ON e.pk = v.entry WHERE v.marked IS NULL;

-- name: mark_variants
UPDATE variant v SET marked = found.marked
FROM unnest(%b::integer[], %b::integer[], %b::text[]) AS found (entry, position, marked)
WHERE (v.entry, v.position) = (found.entry, found.position);

-- name: drop_unused_forms
DELETE FROM word_form f WHERE NOT EXISTS (SELECT FROM word_count c WHERE c.form = f.pk);

-- name: record
INSERT INTO state VALUES ('words', %(version)s) ON CONFLICT (name) DO UPDATE SET value = excluded.value;
