-- Citations such as 古今集・恋四・六八九・よみ人しらず. Tests hold these functions equal to Python's.

CREATE OR REPLACE FUNCTION citation_of(title text, book text, section text, number text, poet text) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    kanji constant text := '〇一二三四五六七八九';
    counted text := coalesce(substring(book FROM '^巻([1-9][0-9]?)$'), substring(book FROM '^([1-9][0-9]{0,2})段(?: |$)'));
BEGIN
    IF length(counted) = 2 THEN
        counted := trim(left(counted, 1), '1') || '十' || trim(right(counted, 1), '0');
    END IF;
    counted := translate(counted, '0123456789', kanji);
    RETURN concat_ws(
        '・',
        regexp_replace(title, '(?<=.)和歌集$', '集'),
        CASE
            WHEN title = '百人一首' THEN NULL
            WHEN counted IS NOT NULL THEN CASE WHEN book LIKE '巻%' THEN '巻' || counted ELSE counted || '段' END
            WHEN book IN ('別', '旅', '慶賀', '大歌所御歌', '神遊歌', '神楽歌', '墨滅歌') THEN book
            ELSE coalesce(section, CASE WHEN length(book) BETWEEN 1 AND 20 THEN book END)
        END,
        CASE
            WHEN number !~ '^[1-9][0-9]{0,4}(?:[a-z][0-9]*)?$' THEN number
            ELSE translate(substring(number FROM '^[0-9]+'), '0123456789', kanji) || ltrim(number, '0123456789')
        END,
        nullif(poet, '')
    );
END $$;

COMMENT ON FUNCTION citation_of IS 'Internal. A citation from its parts.';

CREATE OR REPLACE FUNCTION entry_numbered(in_corpus text, typed text) RETURNS integer
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT e.pk
    FROM unnest(ARRAY[typed, ltrim(lower(typed), '0'), upper(typed), '0' || typed, typed || 'a']) WITH ORDINALITY form (number, place)
    JOIN entry e ON e.id = in_corpus || ':' || form.number
    ORDER BY form.place LIMIT 1
$$;

COMMENT ON FUNCTION entry_numbered IS
    'Internal. The pk under this number: as typed, without leading zeros, with the one that a spreadsheet drops, or its first version (199a).';

CREATE OR REPLACE FUNCTION volume_of(poem entry) RETURNS integer
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    -- The Kokinshū's twentieth volume holds three books, and the poems that Teika struck out follow it.
    SELECT least(count(DISTINCT e.book), 20)::integer
    FROM entry e JOIN corpus c ON c.name = e.corpus
    WHERE e.corpus = poem.corpus AND e.position <= poem.position AND poem.book <> '墨滅歌'
      AND c.origin = 'catalogue' AND 'nijuichidaishu' = ANY(c.aliases)
    HAVING count(*) > 0
$$;

COMMENT ON FUNCTION volume_of IS 'Internal. The volume (巻) of an imperial anthology in which a poem stands.';

CREATE OR REPLACE FUNCTION book_fits(cited text, poem entry) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN cited IN (own, own || '巻') OR cited = ANY(regexp_split_to_array(own, '[・ ]')) THEN true
        WHEN cited IN ('長歌', '短歌', '旋頭歌', '折句') THEN true
        WHEN named IS NOT NULL THEN
            -- 恋 stands for 恋一 to 恋六, and the Man'yōshū's 秋 and 雑歌 for its 秋雑歌.
            section IS NULL OR named IN (section, rtrim(section, '上中下一二三四五六'))
            OR own LIKE '巻%' AND strpos(section, named) > 0
            -- Some books hold shorter ones.
            OR section LIKE '雑%' AND named IN ('誹諧', '物名', '雑体')
            OR section = '雑六' AND named IN ('神祇', '釈教')
            OR section IN ('神遊', '東歌') AND named = '大歌所'
        WHEN own <> '' AND EXISTS (SELECT FROM entry e WHERE e.corpus = poem.corpus AND cited IN (e.book, e.book || '巻')) THEN false
    END
    FROM lower(modern_kanji(coalesce(poem.book, ''))) own, section_of(cited) named, poem_section(poem.book, poem.division) section
$$;

COMMENT ON FUNCTION book_fits IS 'Internal. Whether a word of a citation names a poem''s book. Null if it names no book at all.';

CREATE OR REPLACE FUNCTION numeral_value(numeral text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT CASE WHEN digits !~ '[十百千]' THEN digits ELSE (
        SELECT sum(coalesce(nullif(term[1], '')::numeric, 1) * 10 ^ strpos('十百千', coalesce(nullif(term[2], ''), '-')))::numeric(30)::text
        FROM regexp_matches(digits, '(\d*)([十百千]?)', 'g') term WHERE term <> '{"",""}'
    ) END
    FROM translate(replace(numeral, '廿', '二十'), '〇一二三四五六七八九', '0123456789') digits
$$;

COMMENT ON FUNCTION numeral_value IS 'Internal. 420 for 四二〇 and for 四百二十.';

CREATE OR REPLACE FUNCTION poem_id(cited text) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    numeral constant text := '[0-9〇一二三四五六七八九十百千廿]';
    rest text := translate(
        lower(modern_kanji(regexp_replace(left(cited, 160), '[①-⑳]', '巻\& '))), '○◯・,、:()『』「」〔〕', '〇〇            '
    );
    corpora text[];
    opening text;
    volume text;
    episode text;
    numbered_book text;
    parts text[];
    poem entry;
BEGIN
    IF EXISTS (SELECT FROM entry WHERE id = cited) THEN
        RETURN cited;
    END IF;
    rest := ltrim(rest);
    SELECT typed, coalesce(array_agg(c.name) FILTER (WHERE c.name = typed), array_agg(DISTINCT c.name)) INTO opening, corpora
    FROM corpus c, regexp_replace(c.title, '(?<=..)(和歌)?集$', '') stem,
         unnest(ARRAY[c.name, c.title, stem, CASE WHEN stem <> c.title THEN stem || '集' END] || c.aliases) spelling,
         lower(modern_kanji(spelling)) typed
    WHERE starts_with(rest, typed) AND substr(rest, length(typed), 2) !~ '\d\d|[a-z][a-z]'
    GROUP BY typed ORDER BY length(typed) DESC LIMIT 1;
    rest := replace(substr(rest, length(opening) + 1), '初段', '一段');

    volume := substring(rest FROM '巻第? *(\d+|[一二][〇一二三四五六七八九](?= )|二?十[一二三四五六七八九]?|廿|[一二三四五六七八九])');
    episode := substring(rest FROM '(' || numeral || '+)段');
    rest := regexp_replace(rest, '巻第? *' || coalesce(volume, '$') || '|第?' || numeral || '+段', ' ', 'g');
    numbered_book := substring(rest FROM '[恋雑]歌?(?:[一二三四五六](?![〇十百千])|[1-6](?= .))');
    rest := regexp_replace(rest, coalesce(numbered_book, '^'), ' ');
    -- The words before the number, the number, and its letter or other ending.
    parts := coalesce(
        regexp_match(rest, '^(\D* |)(\S*\d[a-z.-]\S*\d|[a-z]+-\S*\d)()(?: |$)'),
        regexp_match(rest, '^(\D*?)第?(?<![a-z])(\d+)([a-z]\d*|)(?![\d.-])'),
        regexp_match(rest, '^(.*?)第?(' || numeral || '+)([a-z]\d*|)(?:番歌?| |$)')
    );
    IF regexp_count(rest, '\m(?:\d[\d.-]*|' || numeral || '+\M)') > 1 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s has more than one number', cited), HINT = 'Write a volume as 巻三, and cite one poem.';
    END IF;
    SELECT e.* INTO poem FROM entry e
    WHERE e.pk = (
        SELECT CASE count(pk) WHEN 1 THEN min(pk) END FROM (
            SELECT entry_numbered(named, numeral_value(parts[2]) || parts[3]) AS pk FROM unnest(corpora) named WHERE parts IS NOT NULL
            UNION ALL
            SELECT pk FROM entry
            WHERE parts IS NULL AND corpus = ANY(corpora) AND form = 'waka' AND starts_with(book, numeral_value(episode) || '段')
        ) named
    );
    IF poem.pk IS NULL THEN
        RAISE no_data_found USING
            MESSAGE = CASE WHEN corpora IS NULL THEN format('%s names no corpus that is loaded', cited) ELSE format('no one text has the id %s', cited) END,
            HINT = 'An id looks like kokin:49 or 古今集・春上・四九. The views corpora and poems list them.';
    END IF;

    IF numeral_value(volume) <> coalesce(substring(poem.book FROM '^巻(\d+)$'), volume_of(poem)::text)
       OR numeral_value(episode) <> substring(poem.book FROM '^(\d+)段')
       OR EXISTS (
           SELECT FROM regexp_split_to_table(concat_ws(' ', numbered_book, parts[1]), ' +') word
           WHERE word <> '' AND NOT coalesce(book_fits(word, poem), poem.book IS NULL)
       )
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s contradicts itself: %s stands in %s', cited, poem.id, poem.book),
            HINT = 'Check the book and the number. Editions may number differently.';
    END IF;
    RETURN poem.id;
END $$;

COMMENT ON FUNCTION poem_id IS
    'The id that a citation names: poem_id(''新古今・秋上・四二〇'') is shinkokin:420. An error if it names none, or if its book contradicts its number.';
