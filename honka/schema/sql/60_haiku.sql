-- Haiku, their kigo, and those that models wrote.

CREATE EXTENSION IF NOT EXISTS fuzzystrmatch;

CREATE OR REPLACE VIEW haiku AS
SELECT e.id, e.corpus, e.number, e.text, e.kana, s.lines, s.morae,
       coalesce(e.kigo, s.kigo) AS kigo, coalesce(e.season, s.season) AS season, s.kigo_found, s.kireji,
       s.well_formed, coalesce(a.poet, e.poet) AS poet, coalesce(e.year, c.year) AS year, e.book, e.headnote, e.position, e.pk, e.extra
FROM entry e
JOIN corpus c ON c.name = e.corpus
LEFT JOIN haiku_scansion s ON s.entry = e.pk
LEFT JOIN attribution a ON a.entry = e.pk
WHERE e.form = 'haiku';

COMMENT ON VIEW haiku IS 'One row for each loaded haiku. Those that a model wrote are in generated_haiku.';
COMMENT ON COLUMN haiku.id IS 'corpus:number, such as shiki:autumn-12.';
COMMENT ON COLUMN haiku.corpus IS 'Short name of its corpus.';
COMMENT ON COLUMN haiku.number IS 'The source''s own number. It is text, so sort by position.';
COMMENT ON COLUMN haiku.text IS 'The haiku as its source spells it.';
COMMENT ON COLUMN haiku.kana IS 'Reading in historical hiragana. Unless the source gave it, honka worked it out.';
COMMENT ON COLUMN haiku.lines IS 'Each line in modern hiragana.';
COMMENT ON COLUMN haiku.morae IS 'The morae of each line, such as {5,7,5}.';
COMMENT ON COLUMN haiku.kigo IS 'The heading under which the source files it, or else the main kigo found in it.';
COMMENT ON COLUMN haiku.season IS '春, 夏, 秋, 冬, 新年 or 雑, from the source or else from that kigo.';
COMMENT ON COLUMN haiku.kigo_found IS 'Every kigo found in its text, as the saijiki spells it.';
COMMENT ON COLUMN haiku.kireji IS 'Each や, かな or けり that cuts.';
COMMENT ON COLUMN haiku.well_formed IS 'Whether it passes every check of honka haiku check but originality.';
COMMENT ON COLUMN haiku.poet IS 'The poet, if the source names one.';
COMMENT ON COLUMN haiku.year IS 'Its own date, or else its corpus''s, which is only an upper bound.';
COMMENT ON COLUMN haiku.book IS 'The collection, or for Shiki the section of the saijiki.';
COMMENT ON COLUMN haiku.headnote IS 'The headnote (前書).';
COMMENT ON COLUMN haiku.position IS 'Order within the corpus.';
COMMENT ON COLUMN haiku.pk IS 'Internal key, for joins with the tables.';
COMMENT ON COLUMN haiku.extra IS 'The columns of your file that honka does not know.';

CREATE OR REPLACE VIEW kigo AS
SELECT word, reading, season, category, variants, inflects, source
FROM season_word
WHERE season <> '雑';

COMMENT ON VIEW kigo IS 'One row for each season word in each saijiki that lists it.';
COMMENT ON COLUMN kigo.word IS 'The kigo.';
COMMENT ON COLUMN kigo.reading IS 'Its reading in modern hiragana. Shiki''s headings come with none, so honka supplies it.';
COMMENT ON COLUMN kigo.season IS '春, 夏, 秋, 冬 or 新年.';
COMMENT ON COLUMN kigo.category IS 'Its section of the saijiki, such as 天文.';
COMMENT ON COLUMN kigo.variants IS 'Other spellings.';
COMMENT ON COLUMN kigo.inflects IS 'verb or adjective, if its inflected forms count too.';
COMMENT ON COLUMN kigo.source IS 'shiki (the museum''s headings), model-written (shipped with honka), or a user''s saijiki.';

CREATE OR REPLACE VIEW generated_haiku AS
SELECT 'generated:' || pk AS id, text, lines, kigo, season, fluency, model, model_version, settings, checks,
       nearest_id, nearest_text, nearest_distance, created_at, sense
FROM composition;

COMMENT ON VIEW generated_haiku IS 'The haiku that honka haiku generate wrote. They are never part of the corpus.';
COMMENT ON COLUMN generated_haiku.id IS 'generated:number.';
COMMENT ON COLUMN generated_haiku.text IS 'The haiku.';
COMMENT ON COLUMN generated_haiku.lines IS 'Each line in modern hiragana.';
COMMENT ON COLUMN generated_haiku.kigo IS 'Its kigo, as it spells it.';
COMMENT ON COLUMN generated_haiku.season IS 'That kigo''s season.';
COMMENT ON COLUMN generated_haiku.fluency IS 'The language model''s score. Higher is more fluent.';
COMMENT ON COLUMN generated_haiku.model IS 'The model''s name.';
COMMENT ON COLUMN generated_haiku.model_version IS 'Digest of the model''s weights.';
COMMENT ON COLUMN generated_haiku.settings IS 'The seed, count and other options that repeat it.';
COMMENT ON COLUMN generated_haiku.checks IS 'The six checks, as they came out then.';
COMMENT ON COLUMN generated_haiku.nearest_id IS 'The nearest haiku in the corpus at that time.';
COMMENT ON COLUMN generated_haiku.nearest_text IS 'Its text.';
COMMENT ON COLUMN generated_haiku.nearest_distance IS 'Its edit distance.';
COMMENT ON COLUMN generated_haiku.created_at IS 'When it was written.';
COMMENT ON COLUMN generated_haiku.sense IS 'The judge''s probability that it is grammatical and makes sense, if it was judged.';

CREATE OR REPLACE FUNCTION sound_key(kana text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    key text := replace(translate(kana_key(translate(plain_spelling(kana), 'ぢづ', 'じず')), 'はひふへほ', 'わいうえお'), 'くわ', 'か');
BEGIN
    RETURN coalesce((
        SELECT string_agg(
            CASE
                WHEN length(part) = 1 THEN part
                WHEN part = 'えう' THEN 'よう'
                WHEN part ~ '^[けせてねめれ]' THEN translate(left(part, 1), 'けせてねめれ', 'きしちにみり') || 'よう'
                WHEN part ~ '^[きしちにみり]' THEN left(part, 1) || 'ゆう'
                ELSE translate(part, 'あかさたなまやらわ', 'おこそとのもよろお')
            END, '' ORDER BY place
        )
        FROM regexp_matches(key, '[あかさたなまやらわえけせてねめれきしちにみり]う|.', 'g') WITH ORDINALITY AS found(parts, place),
             LATERAL (SELECT parts[1] AS part) AS one
    ), '');
END
$$;

COMMENT ON FUNCTION sound_key IS
'The kana key with the modern sound changes made, so that historical and modern spelling come out the same.';

CREATE OR REPLACE FUNCTION nearest_haiku(query text, n integer DEFAULT 10)
RETURNS TABLE (id text, text text, distance integer, written_distance integer, kana_distance integer)
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    spelt text;
    heard text;
BEGIN
    IF length(query) > 200 THEN
        RAISE 'This is over 200 characters. Give one haiku at a time.' USING ERRCODE = 'invalid_parameter_value';
    END IF;
    spelt := plain_spelling(query);
    -- SQL cannot read kanji, but a haiku that is loaded has its reading stored.
    heard := coalesce((SELECT min(s.sound) FROM haiku_scansion s WHERE s.written = spelt), sound_key(query));
    -- A character that cannot be read equals nothing. levenshtein() refuses over 255 characters.
    spelt := left(replace(spelt, '〓', '?'), 255);
    heard := left(replace(heard, '〓', '?'), 255);
    RETURN QUERY
    WITH measured AS MATERIALIZED (
        SELECT s.entry, levenshtein(spelt, left(s.written, 255)) AS written, levenshtein(heard, left(s.sound, 255)) AS sound
        FROM haiku_scansion s
    ), nearest AS (
        SELECT m.*, least(m.written, m.sound) AS lesser FROM measured m ORDER BY lesser, m.entry LIMIT n
    )
    SELECT e.id, e.text, near.lesser, near.written, near.sound
    FROM nearest near
    JOIN entry e ON e.pk = near.entry
    ORDER BY near.lesser, near.entry;
END
$$;

COMMENT ON FUNCTION nearest_haiku IS
'The n loaded haiku nearest to a text by edit distance, as written or by kana, whichever is less. Kanji are not read unless the text is loaded, so give a new haiku in kana to catch a respelt copy.';
