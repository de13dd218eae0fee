-- name: delete
DELETE FROM text_words USING unnest(%b::integer[]) AS pk WHERE entry = pk;

-- name: forms
SELECT pk, text, kana, lemma, lemma_kana, pos, tagged FROM unnest(%b::text[]) AS kana JOIN word_form USING (kana);

-- name: reserve_pks
SELECT nextval((SELECT pg_get_serial_sequence('word_form', 'pk')::regclass)) FROM generate_series(1, %s::integer);

-- name: analyse
ANALYZE text_words (entry), word_form (pk), word_spelling (form);

-- name: forget_counts
DELETE FROM word_count WHERE corpus = ANY(%s);

-- name: count
INSERT INTO word_count (form, corpus, count)
SELECT form, corpus, count(*)
FROM (SELECT unnest(w.forms) AS form, e.corpus FROM entry e JOIN text_words w ON w.entry = e.pk WHERE e.corpus = ANY(%s)) held
GROUP BY form, corpus;
