-- name: next_revision
INSERT INTO state VALUES ('revision', (SELECT coalesce(max(revision), 0) + 1 FROM corpus))
ON CONFLICT (name) DO UPDATE SET value = greatest(state.value::bigint + 1, excluded.value::bigint)
RETURNING value;

-- name: reserve_pks
SELECT nextval((SELECT pg_get_serial_sequence('entry', 'pk')::regclass)) FROM generate_series(1, %s::integer);

-- name: stage_entries
CREATE TEMPORARY TABLE staged_entry (LIKE entry);

-- name: update_entries
ANALYZE staged_entry (pk);
UPDATE entry e
SET (id, number, position, revision, form, text, kana, key, kana_given, starts, ends, line_ends,
     poet, book, year, date, headnote, original, translation, kigo, season, division, reply_to, text_status, extra)
  = (s.id, s.number, s.position, s.revision, s.form, s.text, s.kana, s.key, s.kana_given, s.starts, s.ends, s.line_ends,
     s.poet, s.book, s.year, s.date, s.headnote, s.original, s.translation, s.kigo, s.season,
     s.division, s.reply_to, s.text_status, s.extra)
FROM staged_entry s
WHERE e.pk = s.pk;
DROP TABLE staged_entry;

-- name: stage_lines
CREATE TEMPORARY TABLE staged_line AS
SELECT e.pk AS entry, place::integer AS position, substr(e.key, first + 1, last - first) AS key,
       substr(e.text, e.starts[first + 1] + 1, greatest(e.ends[last] - e.starts[first + 1], 0)) AS text
FROM unnest(%(pks)b::integer[]) AS pk
JOIN entry e USING (pk), unnest(0 || e.line_ends, e.line_ends) WITH ORDINALITY AS line (first, last, place)
WHERE e.form = 'waka' AND last - first BETWEEN 1 AND %(longest)s;

-- name: insert_lines
ANALYZE staged_line (key);
INSERT INTO line (key, text)
SELECT DISTINCT ON (key) key, text FROM staged_line s
WHERE NOT EXISTS (SELECT FROM line WHERE line.key = s.key)
ORDER BY key, entry, position;

-- name: link_lines
INSERT INTO entry_line (entry, position, line)
SELECT s.entry, s.position, line.pk FROM staged_line s JOIN line USING (key)
ORDER BY s.entry, s.position;
DROP TABLE staged_line;

-- name: delete_parts
WITH gone AS (SELECT unnest(%(pks)s::integer[]) AS pk),
     provenances AS (DELETE FROM provenance USING gone WHERE entry = gone.pk),
     variants AS (DELETE FROM variant USING gone WHERE entry = gone.pk),
     lines AS (DELETE FROM entry_line USING gone WHERE entry = gone.pk RETURNING line)
SELECT DISTINCT line FROM lines;

-- name: delete_entries
DELETE FROM entry USING unnest(%s::integer[]) AS gone (pk) WHERE entry.pk = gone.pk;

-- name: drop_unused_lines
DELETE FROM line USING unnest(%s::integer[]) AS former (pk)
WHERE line.pk = former.pk AND NOT EXISTS (SELECT FROM entry_line WHERE entry_line.line = line.pk);

-- name: move
UPDATE entry SET position = moved.position
FROM unnest(%s::integer[], %s::integer[]) AS moved (pk, position)
WHERE entry.pk = moved.pk;

-- name: vacate_ids
-- PostgreSQL checks a unique id row by row, so two texts cannot swap theirs in one step.
UPDATE entry SET id = pk FROM unnest(%s::integer[]) AS renumbered WHERE pk = renumbered;

-- name: delete_filled
DELETE FROM filled_detail USING unnest(%s::integer[]) AS pk WHERE entry = pk;

-- name: entries_last_analysed
SELECT reltuples FROM pg_class WHERE oid = 'entry'::regclass;

-- name: analyse
-- Only the columns that queries join or filter on. Autovacuum does the texts and arrays later.
ANALYZE corpus, entry (pk, id, corpus, form, year, poet, work, revision), provenance (entry), variant,
        line (pk, key), entry_line;
