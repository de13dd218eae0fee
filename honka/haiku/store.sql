-- name: fingerprints
-- The present one, which changes whenever a corpus or a saijiki does, and the one at the last count.
SELECT md5(concat_ws(
    ' ', %(rules)s::text,
    (SELECT string_agg(concat_ws(':', name, revision, loaded_at), ',' ORDER BY name) FROM corpus),
    (SELECT value FROM state WHERE name = 'saijiki_changed')
)), (SELECT value FROM state WHERE name = 'haiku');

-- name: origins
SELECT DISTINCT origin FROM corpus c
WHERE (SELECT corpus FROM entry WHERE form = 'haiku' AND corpus >= c.name ORDER BY corpus LIMIT 1) = c.name;

-- name: index
-- As columns, which the client takes in several times as fast as rows.
SELECT array_agg(id), array_agg(text), array_agg(written), array_agg(sound), array_agg(poet) FROM (
    SELECT e.id, e.text, s.written, s.sound, coalesce(a.poet, e.poet) AS poet
    FROM haiku_scansion s
    JOIN entry e ON e.pk = s.entry
    LEFT JOIN attribution a ON a.entry = e.pk
    WHERE %(corpora)s::text[] IS NULL OR e.corpus = ANY(%(corpora)s)
    ORDER BY e.pk
) haiku;

-- name: poems
SELECT text, kana, line_ends, words FROM entry LEFT JOIN haiku_reading ON entry = pk
WHERE form = %(form)s AND (%(corpora)s::text[] IS NULL OR corpus = ANY(%(corpora)s))
ORDER BY corpus COLLATE "C", position;
