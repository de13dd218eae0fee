-- What honka infers from a text's book, headnote and reading. Nothing here is stored.

-- Every search calls this for each result. PostgreSQL matches a pattern that captures nothing many times faster.
CREATE OR REPLACE FUNCTION section_of(book text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    parts constant text := '上中下一二三四五六七八九十';
    topic text;
BEGIN
    IF book ~ '^[春夏秋冬恋雑][上中下一二三四五六]?$' THEN
        RETURN book;
    END IF;
    book := translate(normalize(book, NFKC), '哥謌戀雜躰體釋敎羇覉覊祗123456', '歌歌恋雑体体釈教羈羈羈祇一二三四五六');
    -- The anthology and volume before it, a count of poems after it, and the words that only dress it.
    book := regexp_replace(
        book, '^(?:.*集)?[\s巻卷第之の一二三四五六七八九十廿\d]*|[一二三四五六七八九十廿百\d]+首$|その|[の之歌部其第\s]', '', 'g'
    );
    topic := rtrim(book, parts);
    IF length(book) > length(topic) + 1 OR topic !~ (
        '^(?:雑?[春夏秋冬恋賀]|[春夏秋冬]?(?:雑|相聞)|慶賀|祝|[離悲]?別|羈?旅|哀傷|挽|譬喩|問答|防人|神祇|釈教|物名|雑体'
        '|[誹俳]諧|神楽|神遊|大所御?|東|墨滅)$'
    ) THEN
        RETURN NULL;
    END IF;
    RETURN CASE
        WHEN topic = '別' THEN '離別'
        WHEN topic = '旅' THEN '羈旅'
        WHEN topic IN ('慶賀', '祝') THEN '賀'
        WHEN topic = '俳諧' THEN '誹諧'
        WHEN topic IN ('挽', '東') THEN topic || '歌'
        WHEN topic LIKE '大所%' THEN '大歌所'
        ELSE topic
    END || substr(book, length(topic) + 1);
END
$$;

COMMENT ON FUNCTION section_of IS
    'A book''s title in one form for all anthologies: 巻第一 春歌上 gives 春上. Null if it is not one 部立.';

CREATE OR REPLACE FUNCTION poem_section(book text, division text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(section_of(book), section_of(division))
$$;

COMMENT ON FUNCTION poem_section IS 'The section that a poem''s book names, or else its division.';

CREATE OR REPLACE FUNCTION theme_of(section text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN section ~ '恋|相聞|譬喩|問答' THEN 'love'
        WHEN section ~ '春' THEN 'spring'
        WHEN section ~ '夏' THEN 'summer'
        WHEN section ~ '秋' THEN 'autumn'
        WHEN section ~ '冬' THEN 'winter'
        WHEN section ~ '賀' THEN 'celebration'
        WHEN section ~ '別|防人' THEN 'parting'
        WHEN section ~ '旅' THEN 'travel'
        WHEN section ~ '哀傷|挽歌' THEN 'lament'
        WHEN section ~ '神|釈教' THEN 'religion'
        WHEN section ~ '雑|物名|誹諧' THEN 'miscellany'
    END
$$;

COMMENT ON FUNCTION theme_of IS 'The theme of a section as section_of gives it: spring for 春上, love for 相聞.';

CREATE OR REPLACE FUNCTION poem_answered(poem entry) RETURNS text
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    introduction text := poem.headnote;
    -- A tale may tell of much between a poem and the reply.
    reach constant integer := 10;
BEGIN
    IF poem.reply_to IS NOT NULL THEN
        RETURN (SELECT id FROM entry WHERE id = poem.corpus || ':' || poem.reply_to AND pk <> poem.pk);
    END IF;
    IF introduction IS NULL THEN
        SELECT substring(text FROM '[^。]*$') INTO introduction FROM entry
        WHERE corpus = poem.corpus AND position = poem.position - 1 AND form = 'prose';
    END IF;
    -- A longer headnote that ends in 返事に mostly answers a letter, which the anthology does not hold.
    IF poem.form = 'waka' AND introduction ~ (
        '^(.{0,20}、|.{0,8}(の|ける|ば|は|て)|女|男)?(又|また)?(御|おほ[んむ]|おん)?'
        '(返し|かへし|返歌|返|返り|返り?事|かへり[こご]と)((?<=し)に(よめる|よみける)|(?<=り)(に|は|には))?[、。]?$'
    ) THEN
        RETURN (
            SELECT id FROM entry
            WHERE corpus = poem.corpus AND position BETWEEN poem.position - reach AND poem.position - 1
              AND form = 'waka' AND book IS NOT DISTINCT FROM poem.book
            ORDER BY position DESC LIMIT 1
        );
    END IF;
    RETURN NULL;
END
$$;

COMMENT ON FUNCTION poem_answered IS
    'Id of the poem that this one answers: as given, or the one before it if its headnote or the prose says 返し.';

CREATE OR REPLACE FUNCTION voiced_text(spelling text, kana text, starts integer[], ends integer[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    chars text[] := string_to_array(spelling, NULL);
    sound text;
    at integer := 0;
    parts text;
BEGIN
    FOREACH sound IN ARRAY string_to_array(kana, NULL) LOOP
        at := at + 1;
        CONTINUE WHEN sound IS NFD NORMALIZED OR ends[at] <> starts[at] + 1;
        parts := normalize(sound, NFD);
        -- Katakana stand 96 code points after hiragana.
        IF chars[ends[at]] IN (left(parts, 1), chr(ascii(parts) + 96), 'ゝ', 'ヽ') THEN
            chars[ends[at]] := normalize(chars[ends[at]] || right(parts, 1), NFC);
        END IF;
    END LOOP;
    RETURN array_to_string(chars, '');
END
$$;

COMMENT ON FUNCTION voiced_text IS 'A text with the voicing marks of its reading. Tests hold it equal to Python''s.';

CREATE OR REPLACE FUNCTION poems_in_book(sought text) RETURNS SETOF integer
LANGUAGE sql STABLE STRICT PARALLEL SAFE AS $$
    WITH books AS MATERIALIZED (
        SELECT book, division, poem_section(book, division) AS section FROM (SELECT DISTINCT book, division FROM entry) each
    )
    SELECT pk FROM entry WHERE (coalesce(book, ''), coalesce(division, '')) IN (
        SELECT coalesce(book, ''), coalesce(division, '') FROM books
        WHERE sought IN (book, division) OR lower(sought) = theme_of(section)
           OR section_of(sought) IN (section, rtrim(section, '上中下一二三四五六七八九十'))
    )
$$;

COMMENT ON FUNCTION poems_in_book IS
'The pk of each text in a book, a section or a theme. 恋 stands for 恋一 to 恋六, and 恋一 only for itself.';
