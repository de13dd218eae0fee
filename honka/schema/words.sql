-- name: need_renewing
-- A login that may only read makes do with the words that an earlier version found.
SELECT WHERE NOT EXISTS (SELECT FROM state WHERE name = 'words' AND value = %s)
         AND has_table_privilege('text_words', 'INSERT') AND current_setting('transaction_read_only') = 'off';

-- name: words
SELECT w.entry, f.text, f.kana, f.lemma, f.lemma_kana, f.pos, f.tagged, word.last
FROM text_words w, unnest(w.forms, w.ends) AS word (form, last) JOIN word_form f ON f.pk = word.form
WHERE w.entry = ANY(%s::integer[])
ORDER BY w.entry, word.last;
