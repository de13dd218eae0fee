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

CREATE OR REPLACE FUNCTION words_of(forms integer[]) RETURNS TABLE (word text, kana text, tagged boolean)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 1 AS $$
    SELECT string_agg(f.lemma, ' ' ORDER BY n), string_agg(f.lemma_kana, ' ' ORDER BY n), coalesce(bool_and(f.tagged), false)
    FROM unnest(forms) WITH ORDINALITY AS each (pk, n) JOIN word_form f USING (pk)
$$;

COMMENT ON FUNCTION words_of IS 'Internal. The lemmas of a run of words, and whether all of them rest on tags.';

CREATE OR REPLACE FUNCTION forms_spelt(spelling text)
RETURNS TABLE (form integer, marked text, is_stem boolean, inflects boolean, is_all boolean, by_sound boolean)
LANGUAGE sql STABLE STRICT PARALLEL SAFE ROWS 20 AS $$
    WITH found AS (
        SELECT s.form, s.marked, s.is_stem, s.standard, f.pos IN ('動詞', '形容詞', '形容動詞') AS inflects, whole.is_all,
               -- How often the texts themselves write the word so.
               CASE WHEN whole.is_all AND length(f.text) = length(spelling) AND f.text ~ '[^ぁ-ヿ]'
                    THEN (SELECT coalesce(sum(count), 0) FROM word_count c WHERE c.form = f.pk) ELSE 0 END AS written
        FROM word_spelling s JOIN word_form f ON f.pk = s.form,
        LATERAL (SELECT length(s.marked) = 2 * length(f.kana) AND NOT s.is_stem AS is_all) whole
        WHERE s.written = spelling
    ), weighed AS (
        SELECT *, sum(written) OVER (PARTITION BY marked) AS seen, sum(written) OVER () AS all_seen,
               coalesce(sum(written) FILTER (WHERE is_own) OVER (), 0) AS own_seen,
               bool_or(standard AND NOT is_stem) OVER () AS has_standard,
               bool_or(standard AND is_all AND NOT inflects) OVER () AS has_noun
        FROM found, LATERAL (SELECT strpos(spelling || '=', left(marked, 1)) > 0 AND standard AS is_own) lemma
    )
    SELECT form, marked, is_stem, inflects, is_all, has_standard AND NOT standard
    FROM weighed
    -- A pun (松 for 待つ), another word's kanji (下 for 本) or a verb without its okurigana that looks like a noun
    -- (宿 for 宿り) counts only where the texts often have it.
    WHERE seen > 1 AND seen >= CASE WHEN marked LIKE '=%' THEN 0.1 ELSE 0.25 END * all_seen
       OR standard AND (is_stem OR NOT inflects OR NOT has_noun OR spelling ~ '[ぁ-ゖ]$')
          AND (is_own OR is_stem OR own_seen <= 0.5 * all_seen)
$$;

COMMENT ON FUNCTION forms_spelt IS
'Internal. The forms that a spelling stands for, wholly (is_all) or in part. by_sound marks a kanji that is borrowed for its sound, as 南 for なむ.';

CREATE OR REPLACE FUNCTION forms_named(word text, reading text DEFAULT NULL) RETURNS integer[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    typed CONSTANT text := plain_spelling(left(word, 100));
    key CONSTANT text := kana_key(typed);
    named integer[];
    bare integer[];
BEGIN
    IF typed ~ '[^ぁ-ゖ]' THEN
        named := ARRAY(SELECT pk FROM word_form WHERE lemma = typed);
        IF named = '{}' OR typed !~ '[ぁ-ゖ]$' THEN
            -- The Hachidaishū tags the nouns 霞 and 恋 as forms of their verbs. They stand for those forms alone.
            SELECT named || array_agg(form) FILTER (WHERE NOT inflects AND named = '{}' OR typed ~ '[ぁ-ゖ]$'),
                   array_agg(form) FILTER (WHERE inflects)
            INTO named, bare FROM forms_spelt(key) WHERE is_all AND NOT by_sound;
        END IF;
    ELSIF typed <> '' THEN
        -- Every word of that sound, unless nearly all are one that is written in kana: の is not 野.
        SELECT CASE WHEN sum(count) FILTER (WHERE lemma = typed) > 0.9 * sum(count)
                    THEN array_agg(pk) FILTER (WHERE lemma = typed)
                    ELSE coalesce(array_agg(pk) FILTER (WHERE lemma_kana = typed), array_agg(pk)) END
        INTO named FROM word_form f JOIN word_count c ON c.form = f.pk WHERE lemma_key = key;
        named := coalesce(named, (SELECT array_agg(pk) FROM word_form WHERE kana = typed));
        named := coalesce(named, (SELECT array_agg(pk) FROM word_form WHERE lemma_key ~ (SELECT '^' || concordance_sounds(typed, true) || '$')));
    END IF;
    RETURN ARRAY(
        SELECT f.pk FROM word_form f, word_form n
        WHERE n.pk = ANY(named || bare) AND (f.lemma, f.lemma_kana, f.pos) = (n.lemma, n.lemma_kana, n.pos)
          AND (n.pk = ANY(named) OR f.kana = n.kana)
          AND (reading IS NULL OR kana_key(reading) IN (n.lemma_key, kana_key(n.kana)))
        GROUP BY f.pk
    );
END
$$;

COMMENT ON FUNCTION forms_named IS 'Internal. Every form of the word that has this lemma, spelling or reading.';
