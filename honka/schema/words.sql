-- name: is_current
SELECT FROM state WHERE name = 'words' AND value = %s;

-- name: words
SELECT w.entry, f.text, f.kana, f.lemma, f.lemma_kana, f.pos, f.tagged, word.last
FROM text_words w, unnest(w.forms, w.ends) AS word (form, last) JOIN word_form f ON f.pk = word.form
WHERE w.entry = ANY(%s::integer[])
ORDER BY w.entry, word.last;
