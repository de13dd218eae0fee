-- name: poems
SELECT e.pk, e.corpus, e.number
FROM entry e JOIN corpus c ON c.name = e.corpus
WHERE c.origin = 'catalogue' AND e.form = 'waka';

-- name: fill
WITH shipped AS (
         SELECT * FROM unnest(%b::integer[], %b::text[], %b::text[], %b::text[]) AS shipped (pk, poet, division, reply_to)
     ),
     beneath AS (
         UPDATE filled_detail f SET in_source = to_jsonb(shipped.poet) FROM shipped
         WHERE (f.entry, f.field) = (shipped.pk, 'poet') AND f.in_source IS NULL
     )
UPDATE entry e
SET (poet, division, reply_to) = (coalesce(e.poet, s.poet), coalesce(e.division, s.division), coalesce(e.reply_to, s.reply_to))
FROM shipped s
WHERE e.pk = s.pk AND num_nonnulls(s.poet, s.division, s.reply_to) > 0;

-- name: flag_gaps
UPDATE entry e SET text_status = 'incomplete' FROM corpus c
WHERE (c.name, c.origin) = (e.corpus, 'catalogue') AND e.corpus = 'manyo' AND strpos(e.kana, %s) > 0;

-- name: aliases
UPDATE corpus SET aliases = %s WHERE name = %s AND origin <> 'user';

-- name: fetched
SELECT name, split_part(coalesce(fingerprint, ''), ' ', 1) FROM corpus WHERE origin = 'catalogue';
