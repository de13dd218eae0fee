-- A pattern of the concordance becomes three regular expressions: over kana keys, over texts as written, and over
-- marked keys, which text/words/marks.py explains. A pattern in kana needs only the first.

DROP FUNCTION IF EXISTS learnt_readings, concordance_phrase, concordance_regex;

CREATE OR REPLACE FUNCTION concordance_sounds(kana text, opens boolean) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    modern CONSTANT text := 'わいうえおじず';
    historical CONSTANT text := 'はひふへほちつ';
    key CONSTANT text := kana_key(kana);
    regex text := '';
    one text;
    at integer := 1;
BEGIN
    WHILE at <= length(key) LOOP
        one := substr(key, at, 1);
        IF substr(key, at, 2) ~ '[うむ][まめも]' OR substr(kana, at, 2) ~ '[うむ][ばべ]' THEN
            one := CASE WHEN at > 1 AND one = 'う' THEN '[うむふ]' ELSE '[うむ]' END;  -- うめ, むめ
        ELSIF substr(key, at, 3) ~ '[きしちにひみり]よう' THEN
            one := format('(?:[%s%s][よや]|%s)[うふ]', one, CASE substr(kana, at, 1) WHEN 'じ' THEN 'ち' END,
                          translate(one, 'きしちにひみり', 'けせてねへめれ'));
            at := at + 2;
        ELSIF substr(key, at, 3) ~ '[きしちにひみり]ゆう' THEN
            one := one || 'ゆ?[うふ]';
            at := at + 2;
        ELSIF substr(key, at, 2) ~ '[おこそとのほもよろ]う' THEN
            one := format('[%s%s][うふほ]', one, translate(one, 'おこそとのほもよろ', 'あかさたなはまやら'));
            at := at + 1;
        ELSIF substr(kana, at, 1) IN ('じ', 'ず') THEN
            one := format('[%s%s]', one, translate(substr(kana, at, 1), modern, historical));
        ELSIF strpos(modern, one) > 0 AND (at > 1 OR NOT opens) THEN
            one := format('[%s%s]', one, translate(one, modern, historical));
        END IF;
        regex := regex || one;
        at := at + 1;
    END LOOP;
    RETURN regex;
END
$$;

COMMENT ON FUNCTION concordance_sounds IS
'A regular expression for the keys of these kana, and of the historical kana that sound the same: におい, にほひ.';

CREATE OR REPLACE FUNCTION concordance_kana(phrase text) RETURNS text
LANGUAGE sql STABLE STRICT PARALLEL SAFE AS $$
    -- A short word has no neighbours to rule out chance, so only its usual historical spellings count.
    SELECT CASE WHEN length(phrase) > 3 OR phrase ~ '[ゃゅょ]' THEN concordance_sounds(phrase, true) ELSE (
        SELECT format('(?:%s)', array_to_string(array_agg(kana) || kana_key(phrase), '|'))
        FROM (
            SELECT kana_key(split_part(item.key, E'\t', 2)) AS kana, sum(item.value::integer) AS seen,
                   max(sum(item.value::integer)) OVER () AS most
            FROM lexicon_page, json_each_text(counts -> kana_key(phrase)) AS item
            WHERE page = '1s' || left(kana_key(phrase), 2)
            GROUP BY 1
        ) learnt
        WHERE length(kana) > 1 AND seen * 8 >= most AND kana <> kana_key(phrase)
          AND kana ~ ('^' || concordance_sounds(phrase, true) || '$')
    ) END
$$;

COMMENT ON FUNCTION concordance_kana IS 'A regular expression for the keys that a phrase in kana may have.';

CREATE OR REPLACE FUNCTION concordance_options(phrase text, open_ended boolean)
RETURNS TABLE (first integer, next integer, marked text, sound text)
LANGUAGE sql STABLE STRICT PARALLEL SAFE AS $$
    WITH spans AS (
        SELECT first, first + size AS next, substr(phrase, first, size) AS written,
               first > 1 AND substr(phrase, first - 1, 2) !~ '[ぁ-ゖ]' AS after_kanji,
               substr(phrase, first + size, 1) AS following
        FROM generate_series(1, length(phrase)) first, generate_series(1, least(length(phrase) - first + 1, 12)) size
    ), spelt AS MATERIALIZED (
        SELECT written, s.marked, s.is_stem, bool_and(s.inflects) AS inflects, bool_and(s.by_sound) AS by_sound
        FROM (SELECT DISTINCT written FROM spans WHERE written ~ '[^ぁ-ゖ]') parts, forms_spelt(written) s
        GROUP BY 1, 2, 3
    ), found AS MATERIALIZED (
        SELECT *, bool_or(NOT is_stem) OVER (PARTITION BY first, next) AS stands_alone
        FROM spans JOIN spelt USING (written)
        WHERE first > 1 OR NOT by_sound
    )
    SELECT first, next,
           CASE WHEN unwritten_before THEN '(?:=[のか])?' ELSE '' END
           || CASE WHEN marked LIKE '=%' THEN marked ELSE translate(marked, '-=~', '...') END
           || CASE WHEN unwritten_after THEN '(?:~.)?' ELSE '' END,
           CASE WHEN unwritten_before THEN '[のか]?' ELSE '' END || regexp_replace(marked, '.(.)', '\1', 'g')
           || CASE WHEN unwritten_after THEN '[ぁ-ゖ]?' ELSE '' END
    FROM found f, LATERAL (
        -- A noun may leave out the の or が before it (梅花), and a stem its okurigana (散花).
        SELECT after_kanji AND NOT inflects AND NOT by_sound
               AND NOT EXISTS (SELECT FROM found o WHERE o.first < f.first AND o.next > f.first) AS unwritten_before,
               is_stem AND inflects AND (following ~ '[^ぁ-ゖ]' OR NOT stands_alone) AS unwritten_after
    ) spelling
    WHERE CASE
        WHEN is_stem THEN following ~ '[ぁ-ゖ]' OR following = '' AND open_ended OR unwritten_after
        -- 待 alone may be まち, but 待つ is not まちつ.
        ELSE NOT inflects OR following !~ '[ぁ-ゖ]' OR written ~ '[ぁ-ゖ]$' OR NOT EXISTS (
            SELECT FROM found o WHERE o.first = f.first AND o.next > f.next AND o.inflects AND o.written ~ '[ぁ-ゖ]$'
        )
    END
$$;

COMMENT ON FUNCTION concordance_options IS
'What each part of a phrase that holds kanji may stand for in the loaded texts, in marked keys and in kana keys.';

CREATE OR REPLACE FUNCTION concordance_words(phrase text, open_ended boolean, OUT by_key text, OUT by_word text)
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    key CONSTANT text := kana_key(phrase);
    options jsonb := (SELECT jsonb_agg(o) FROM concordance_options(key, open_ended) o);
    at integer := 1;
    stop integer;
    reach integer;
    marks text;
    sounds text;
BEGIN
    by_key := '';
    by_word := '';
    WHILE at <= length(key) LOOP
        -- A stretch ends where no spelling runs on, so that 天の川 is tried whole and as 天, の and 川.
        stop := at + 1;
        LOOP
            reach := (SELECT max(next) FROM jsonb_to_recordset(options) o (first integer, next integer) WHERE first >= at AND first < stop);
            EXIT WHEN reach IS NULL OR reach <= stop OR stop - at > 8;
            stop := reach;
        END LOOP;
        IF reach IS NULL AND substr(key, at, 1) ~ '[ぁ-ゖ]' THEN
            stop := least(
                at + length(substring(substr(key, at) FROM '^[ぁ-ゖ]+')),
                (SELECT min(first) FROM jsonb_to_recordset(options) o (first integer) WHERE first > at)
            );
            sounds := concordance_sounds(substr(phrase, at, stop - at), at = 1);
            by_key := by_key || sounds;
            by_word := by_word || regexp_replace(sounds, '\[[^]]*\]|[ぁ-ゖ]', '(?:.\&)', 'g');
        ELSE
            WITH RECURSIVE steps AS (
                SELECT * FROM jsonb_to_recordset(options) o (first integer, next integer, marked text, sound text)
                WHERE first >= at AND next <= stop
                UNION ALL
                SELECT n, n + 1, '.' || one, one
                FROM generate_series(at, stop - 1) n, concordance_sounds(substr(phrase, n, 1), n = 1) one
                WHERE substr(key, n, 1) ~ '[ぁ-ゖ]'
            ), paths AS (
                SELECT at AS next, '' AS marked, '' AS sound
                UNION
                SELECT s.next, p.marked || s.marked, p.sound || s.sound FROM paths p JOIN steps s ON s.first = p.next
            )
            -- The paths of fewest steps come first, and they are the likeliest.
            SELECT string_agg(DISTINCT marked, '|'), string_agg(DISTINCT sound, '|') INTO marks, sounds
            FROM (SELECT * FROM (SELECT * FROM paths LIMIT 5000) tried WHERE next = stop LIMIT 300) complete;
            by_key := by_key || '(?:' || sounds || ')';
            by_word := by_word || '(?:' || marks || ')';
        END IF;
        at := stop;
    END LOOP;
END
$$;

COMMENT ON FUNCTION concordance_words IS
'Regular expressions for the words of a phrase that holds kanji. Null if no loaded word is spelt with one of them.';

CREATE OR REPLACE FUNCTION concordance_written(phrase text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT string_agg('[' || same.forms || ']', '[^[:alnum:]〓]*' ORDER BY at)
    FROM string_to_table(kana_key(phrase), NULL) WITH ORDINALITY AS typed (one, at),
    LATERAL (
        SELECT one || coalesce(string_agg(form, ''), '')
            || CASE WHEN at > 1 AND one = substr(kana_key(phrase), at::integer - 1, 1) THEN '々ゝゞヽヾ' ELSE '' END AS forms
        FROM (
            SELECT chr(code) FROM generate_series(ascii('ぁ'), ascii('ヶ')) code
            WHERE one ~ '[ぁ-ゖ]' AND kana_key(chr(code)) = one
            UNION ALL
            SELECT substr(old, n, 1) FROM kanji_forms(), generate_series(1, length(old)) n
            WHERE strpos(modern, one) > 0 AND substr(modern, n, 1) = one
            UNION ALL
            SELECT chr(code) FROM generate_series(x'F900'::integer, x'FAD9'::integer) code
            WHERE one !~ '[ぁ-ゖ]' AND normalize(chr(code), NFKC) = one
        ) forms (form)
    ) same
$$;

COMMENT ON FUNCTION concordance_written IS
'A regular expression for a phrase as written, in old or new kanji and either kana, voiced or not.';

CREATE OR REPLACE FUNCTION concordance_pattern(pattern text, OUT by_key text, OUT by_word text, OUT as_written text)
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    pieces text[];
    piece text;
    words record;
    phrases text := '';
    open_ended boolean;
BEGIN
    pattern := regexp_replace(translate(pattern, '？＊〓□', '?*??'), '(?:\*|…|\.\.\.)+', '*', 'g');
    open_ended := pattern ~ '\* *$';
    pattern := btrim(pattern, '* ');
    -- One character may stand for several: ㌖ for six.
    IF length(pattern) > 100 OR length(plain_spelling(left(pattern, 100))) > 100 OR regexp_count(pattern, '\*') > 5 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'A pattern may have 100 characters and five *. Shorten it.', CONSTRAINT = 'pattern_length';
    END IF;
    -- This makes the whole expression take its shortest match.
    by_key := CASE WHEN strpos(pattern, '*') > 0 THEN '(?:){1,1}?' ELSE '' END;
    by_word := by_key;
    as_written := by_key;
    pieces := ARRAY(SELECT (regexp_matches(pattern, '[?*]|[^?*]+', 'g'))[1]);
    FOR n IN 1 .. cardinality(pieces) LOOP
        piece := pieces[n];
        IF piece IN ('?', '*') THEN
            by_key := by_key || CASE piece WHEN '?' THEN '.' ELSE '.*' END;
            by_word := by_word || CASE piece WHEN '?' THEN '..' ELSE '(?:..)*' END;
            as_written := as_written || CASE piece WHEN '?' THEN '[ぁ-ヶゝゞヽヾ〓]' ELSE '.*' END;
        ELSIF plain_spelling(piece) <> '' THEN
            piece := plain_spelling(piece);
            phrases := phrases || piece;
            SELECT * INTO words FROM concordance_words(piece, open_ended OR n < cardinality(pieces));
            by_key := by_key || CASE WHEN piece ~ '[^ぁ-ゖ]' OR pattern ~ '[㐀-鿿]' THEN words.by_key ELSE concordance_kana(piece) END;
            by_word := by_word || words.by_word;
            as_written := as_written || concordance_written(piece);
        END IF;
    END LOOP;
    IF phrases = '' THEN
        RAISE invalid_parameter_value
        USING MESSAGE = 'The pattern holds no kana or kanji. Give a phrase, such as あしひきの or 花*散る.';
    ELSIF phrases !~ '[^ぁ-ゖ]' THEN
        by_word := NULL;
        as_written := NULL;
    END IF;
END
$$;

COMMENT ON FUNCTION concordance_pattern IS
'What concordance() looks for: in kana keys and, if the pattern has kanji, in marked keys and in texts as written.';
