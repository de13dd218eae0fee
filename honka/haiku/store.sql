-- name: stamp
-- Changes whenever a corpus or a saijiki does, and differs between databases.
SELECT md5(concat_ws(
    ' ', %(rules)s::text,
    (SELECT string_agg(concat_ws(':', name, revision, loaded_at), ',' ORDER BY name) FROM corpus),
    (SELECT value FROM state WHERE name = 'saijiki_changed')
)), (SELECT value FROM state WHERE name = 'haiku');

-- name: rules
-- What haiku are counted by now, and what the stored counts were made by.
SELECT md5(%s || array_agg(w ORDER BY source, position)::text), (SELECT value FROM state WHERE name = 'haiku_rules')
FROM season_word w;

-- name: set_state
INSERT INTO state VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET value = excluded.value;

-- name: origins
SELECT DISTINCT origin FROM corpus c
WHERE (SELECT corpus FROM entry WHERE form = 'haiku' AND corpus >= c.name ORDER BY corpus LIMIT 1) = c.name;

-- name: stale
SELECT e.pk, e.revision, e.text, e.kana, e.line_ends, r.words
FROM entry e
JOIN haiku_reading r ON r.entry = e.pk
LEFT JOIN haiku_scansion s ON s.entry = e.pk
WHERE e.form = 'haiku' AND s.revision IS DISTINCT FROM e.revision;

-- name: forget
DELETE FROM haiku_scansion s USING entry e
WHERE e.pk = s.entry AND (%(all)s OR e.form <> 'haiku' OR e.revision <> s.revision);

-- name: index
SELECT e.id, e.text, coalesce(a.poet, e.poet), s.written, s.sound
FROM haiku_scansion s
JOIN entry e ON e.pk = s.entry
LEFT JOIN attribution a ON a.entry = e.pk
WHERE %(corpora)s::text[] IS NULL OR e.corpus = ANY(%(corpora)s)
ORDER BY e.pk;

-- name: poems
SELECT text, kana, line_ends, words FROM entry LEFT JOIN haiku_reading ON entry = pk
WHERE form = %(form)s AND (%(corpora)s::text[] IS NULL OR corpus = ANY(%(corpora)s))
ORDER BY corpus COLLATE "C", position;
