-- name: texts
SELECT entry, forms, ends, marked FROM text_words WHERE entry = ANY(%b::integer[]);

-- name: forms
SELECT pk, text, lemma, lemma_kana, pos, tagged FROM word_form WHERE pk = ANY(%b::integer[]);
