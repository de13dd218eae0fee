-- name: rules
-- What haiku are counted by now, and what the stored counts were made by.
SELECT md5(%s || array_agg(w ORDER BY source, position)::text), (SELECT value FROM state WHERE name = 'haiku_rules')
FROM season_word w;

-- name: set_state
INSERT INTO state VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET value = excluded.value;

-- name: forget_all
DELETE FROM haiku_scansion;
DELETE FROM haiku_reading WHERE version LIKE '% with a saijiki';

-- name: forget_changed
DELETE FROM haiku_scansion s USING entry e
WHERE e.pk = s.entry AND (e.form <> 'haiku' OR e.revision <> s.revision);

-- name: uncounted
SELECT e.pk, e.revision, e.text, e.kana, e.line_ends, r.words
FROM entry e
JOIN haiku_reading r ON r.entry = e.pk
WHERE e.form = 'haiku' AND NOT EXISTS (SELECT FROM haiku_scansion WHERE entry = e.pk);

-- name: forget_readings
DELETE FROM haiku_reading WHERE entry = ANY(%b::integer[]);

-- name: mark_readings
UPDATE haiku_reading SET version = version || ' with a saijiki' WHERE entry = ANY(%b::integer[]);
