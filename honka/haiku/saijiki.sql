-- name: in_force
-- Users' lists win over the shipped one, and that over Shiki's headings.
SELECT word, reading, season, coalesce(category, ''), variants, coalesce(inflects, ''), source
FROM season_word
ORDER BY source IN ('model-written', 'shiki'), source = 'shiki', source COLLATE "C", position;

-- name: own_words
SELECT word, reading FROM season_word WHERE source <> ALL(%s) AND inflects IS NULL;

-- name: shiki_headings
-- A heading that stands in several seasons goes first to the one with most haiku.
SELECT kigo, season, coalesce(min(book), '') FROM entry
WHERE corpus = 'shiki' AND form = 'haiku' AND kigo IS NOT NULL AND season = ANY(%s)
GROUP BY kigo, season
ORDER BY count(*) DESC, min(position);

-- name: changed
INSERT INTO state VALUES ('saijiki_changed', clock_timestamp()::text)
ON CONFLICT (name) DO UPDATE SET value = excluded.value;
