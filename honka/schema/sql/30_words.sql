-- The words of every text.

CREATE OR REPLACE VIEW words AS
SELECT e.id AS poem, word.position::integer, f.text, f.kana, f.lemma, f.pos, f.tagged, f.lemma_kana, e.corpus, e.form,
       width_bucket(word.last - length(f.kana), e.line_ends) + 1 AS line, e.pk
FROM entry e
JOIN text_words w ON w.entry = e.pk
CROSS JOIN unnest(w.forms, w.ends) WITH ORDINALITY AS word (form, last, position)
JOIN word_form f ON f.pk = word.form;

COMMENT ON VIEW words IS 'One row for each word of each waka, haiku and passage.';
COMMENT ON COLUMN words.poem IS 'Id of the waka, haiku or passage.';
COMMENT ON COLUMN words.position IS 'Place in the text, from 1.';
COMMENT ON COLUMN words.text IS 'The word as this text spells it. Empty if it is read but not written.';
COMMENT ON COLUMN words.kana IS 'Its reading. The words of a text add up to its kana.';
COMMENT ON COLUMN words.lemma IS 'Its dictionary form in one standard spelling: 散る for ちれ, and 時鳥 for 郭公.';
COMMENT ON COLUMN words.pos IS 'Its part of speech: 名詞, 動詞, 形容詞, 助詞, 助動詞 and so on.';
COMMENT ON COLUMN words.tagged IS
    'True if its source''s tags name the word. False if honka read it, or chose among homophones that the tags leave open.';
COMMENT ON COLUMN words.lemma_kana IS 'Reading of the lemma, which tells 音 (おと) from 音 (ね).';
COMMENT ON COLUMN words.corpus IS 'Short name of its corpus.';
COMMENT ON COLUMN words.form IS 'waka, haiku or prose.';
COMMENT ON COLUMN words.line IS 'The line, or clause of prose, in which it starts, from 1.';
COMMENT ON COLUMN words.pk IS 'Internal key of the text, for joins with poems.pk.';
