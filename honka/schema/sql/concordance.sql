-- The concordance. A pattern becomes two regular expressions: one over kana keys, with the lexicon's readings
-- in place of its kanji, and one over texts as written. `honka grep` calls the same function.

CREATE OR REPLACE FUNCTION learnt_readings(kind text, spelling text) RETURNS TABLE (kana text, seen bigint)
LANGUAGE sql STABLE STRICT PARALLEL SAFE AS $$
    SELECT kana_key(split_part(item.key, E'\t', CASE kind WHEN 'p' THEN 1 ELSE 2 END))
           || CASE kind WHEN 't' THEN coalesce((
               SELECT '[' || endings || ']?'
               FROM string_to_table('かきくけ さしすせ たちつて なにぬね はひふへ まみむめ やいゆえ らりるれ わいうえ', ' ') endings
               WHERE left(endings, 1) = kana_key(left(split_part(item.key, E'\t', 3), 1))
           ), '[きくし]?') ELSE '' END,
           sum(item.value::integer)
    FROM lexicon_page, json_each_text(counts -> spelling) AS item
    WHERE page = '1' || kind || left(spelling, 2)
    GROUP BY 1
$$;

COMMENT ON FUNCTION learnt_readings IS
'How the corpora read a word (kind s), a kanji within one (kind p) or a stem with any ending (kind t), as regular expressions. Give the spelling as kana_key() folds it.';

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
        IF substr(key, at, 2) ~ '[うむ][まめも]' THEN
            one := CASE WHEN at = 1 THEN '[うむ]' WHEN one = 'う' THEN '[うむふ]' ELSE one END;  -- うめ, むめ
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

CREATE OR REPLACE FUNCTION concordance_phrase(phrase text) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    key CONSTANT text := kana_key(phrase);
    regex text := '';
    choices text[];
    run text;
    size integer;
    at integer := 1;
BEGIN
    -- A lone word has no neighbours to rule out chance, so only its usual readings count.
    IF length(key) < 4 AND phrase !~ '[ゃゅょ]' OR key ~ '[^ぁ-ゖ]' THEN
        SELECT array_agg(r.kana) INTO choices
        FROM (
            SELECT *, max(seen) OVER () AS most
            FROM learnt_readings(CASE WHEN EXISTS (SELECT FROM learnt_readings('s', key)) THEN 's' ELSE 'p' END, key)
        ) r
        WHERE length(r.kana) > 1 AND r.seen * 8 >= r.most
          AND (length(r.kana) > length(key) OR r.seen = r.most OR key !~ '[^ぁ-ゖ]{2}')
          AND (phrase ~ '[^ぁ-ゖ]' OR r.kana ~ ('^' || concordance_sounds(phrase, true) || '$'));
        IF key !~ '[^ぁ-ゖ]' OR choices IS NOT NULL OR length(key) = 1 THEN
            RETURN format('(?:%s)', array_to_string(choices || key, '|'));
        END IF;
    END IF;
    WHILE at <= length(key) LOOP
        run := substring(substr(phrase, at) FROM '^[ぁ-ゖ]+');
        IF run IS NOT NULL THEN
            regex := regex || concordance_sounds(run, at = 1);
            at := at + length(run);
            CONTINUE;
        END IF;
        size := coalesce((
            SELECT max(n) FROM generate_series(2, least(length(key) - at + 1, 8)) n
            WHERE substr(key, at + n - 1, 1) !~ '[ぁ-ゖ]'
              AND EXISTS (SELECT FROM learnt_readings('s', substr(key, at, n)) WHERE seen > 0)
        ), 1);
        -- A stem may leave its okurigana unwritten, and a noun the の or が after it.
        SELECT array_agg(DISTINCT r.kana) INTO choices FROM (
            SELECT l.kana FROM learnt_readings('s', substr(key, at, size)) l
            UNION ALL
            SELECT l.kana FROM learnt_readings('t', substr(key, at, size)) l
            UNION ALL
            SELECT l.kana FROM learnt_readings('p', substr(key, at, size)) l
            UNION ALL
            SELECT left(l.kana, -n)
            FROM generate_series(1, 2) n, learnt_readings('s', substr(key, at, size + n)) l
            WHERE substr(key, at + size, n) ~ format('^[ぁ-ゖ]{%s}$', n) AND length(l.kana) > n
        ) r;
        regex := regex || format('(?:%s)', array_to_string(choices || substr(key, at, size), '|'));
        at := at + size;
        regex := regex || CASE WHEN substr(key, at, 1) ~ '[^ぁ-ゖ]' THEN '[のか]?' ELSE '' END;
    END LOOP;
    RETURN regex;
END
$$;

COMMENT ON FUNCTION concordance_phrase IS 'A regular expression for the keys that a phrase without wildcards may have.';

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

CREATE OR REPLACE FUNCTION concordance_regex(pattern text, OUT by_key text, OUT as_written text)
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    piece text;
    phrases text := '';
BEGIN
    pattern := regexp_replace(translate(pattern, '？＊〓□', '?*??'), '(?:\*|…|\.\.\.)+', '*', 'g');
    pattern := btrim(pattern, '* ');
    -- One character may stand for several: ㌖ for six.
    IF length(pattern) > 100 OR length(plain_spelling(left(pattern, 100))) > 100 OR regexp_count(pattern, '\*') > 5 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'A pattern may have 100 characters and five *. Shorten it.', CONSTRAINT = 'pattern_length';
    END IF;
    -- This makes the whole expression take its shortest match.
    by_key := CASE WHEN strpos(pattern, '*') > 0 THEN '(?:){1,1}?' ELSE '' END;
    as_written := by_key;
    FOR piece IN SELECT (regexp_matches(pattern, '[?*]|[^?*]+', 'g'))[1] LOOP
        IF piece IN ('?', '*') THEN
            by_key := by_key || CASE piece WHEN '?' THEN '.' ELSE '.*' END;
            as_written := as_written || CASE piece WHEN '?' THEN '[ぁ-ヶゝゞヽヾ〓]' ELSE '.*' END;
        ELSIF plain_spelling(piece) <> '' THEN
            piece := plain_spelling(piece);
            phrases := phrases || piece;
            by_key := by_key || concordance_phrase(piece);
            as_written := as_written || concordance_written(piece);
        END IF;
    END LOOP;
    IF phrases = '' THEN
        RAISE invalid_parameter_value
        USING MESSAGE = 'The pattern holds no kana or kanji. Give a phrase, such as あしひきの or 花*散る.';
    END IF;
    as_written := CASE WHEN phrases ~ '[^ぁ-ゖ]' THEN as_written END;
END
$$;

COMMENT ON FUNCTION concordance_regex IS
'What concordance() looks for: in kana keys, and, if the pattern has kanji, in texts as written.';

CREATE OR REPLACE FUNCTION concordance_pieces(by_key text) RETURNS SETOF text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT (regexp_matches(by_key, '\(\?:[^)]*\)(?:\{1,1\}\?)?|\[[^]]*\]\??|\.\*|.\??', 'g'))[1]
$$;

COMMENT ON FUNCTION concordance_pieces IS
'The groups, classes, wildcards and characters of an expression over keys, in order.';

-- Trying an expression on a key takes time in proportion to its size, and a kanji may have dozens of readings.
CREATE OR REPLACE FUNCTION concordance_filter(by_key text, OUT least_length integer, OUT excerpt text)
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    WITH pieces AS (
        SELECT piece, n, '' !~ piece AS required FROM concordance_pieces(by_key) WITH ORDINALITY AS p (piece, n)
    ), excerpts AS (
        SELECT n, string_agg(piece, '') OVER ahead AS excerpt,
               count(*) FILTER (WHERE required AND piece <> '.') OVER ahead AS strictness
        FROM pieces WINDOW ahead AS (ORDER BY n ROWS BETWEEN CURRENT ROW AND 11 FOLLOWING)
    )
    SELECT (SELECT count(*)::integer FROM pieces WHERE required),
           (SELECT excerpt FROM excerpts ORDER BY strictness DESC, n LIMIT 1)
$$;

COMMENT ON FUNCTION concordance_filter IS
'Two cheap tests that any key which matches the expression passes: a length, and a short part of the expression.';

-- pg_trgm cannot use its index for a regular expression on characters above U+07FF, but it can for LIKE.
CREATE OR REPLACE FUNCTION concordance_likes(by_key text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    likes text[] := '{%}';
    piece text;
    choices text[];
BEGIN
    FOR piece IN SELECT concordance_pieces(by_key) LOOP
        choices := CASE
            WHEN piece ~ '^\(\?:[^)]+\)$' THEN ARRAY(
                SELECT regexp_replace(choice, '\[[^]]*\]\??', '%', 'g')
                FROM string_to_table(substr(piece, 4, length(piece) - 4), '|') choice
                WHERE choice !~ '[㐀-鿿]')
            WHEN piece ~ '^[][ぁ-ゖ]+\??$' THEN
                string_to_array(btrim(piece, '[]?'), NULL) || CASE WHEN piece LIKE '%?' THEN '{""}'::text[] END
            ELSE '{%}' END;
        IF cardinality(likes) * cardinality(choices) > 200 THEN
            choices := '{%}';
        END IF;
        likes := ARRAY(SELECT DISTINCT head || tail FROM unnest(likes) head, unnest(choices) tail);
    END LOOP;
    IF EXISTS (SELECT FROM unnest(likes) one WHERE one !~ '[ぁ-ゖ]{3}') THEN
        RETURN NULL;
    END IF;
    RETURN ARRAY(SELECT one || '%' FROM unnest(likes) one);
END
$$;

COMMENT ON FUNCTION concordance_likes IS
'LIKE patterns, of which any key that matches the expression matches one. Null if some would hold no trigram.';

CREATE OR REPLACE FUNCTION concordance_places(haystack text, regex text) RETURNS TABLE (first integer, last integer)
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE ROWS 1 AS $$
BEGIN
    last := 0;
    LOOP
        first := regexp_instr(haystack, regex, last + 1);
        EXIT WHEN first = 0;
        last := greatest(regexp_instr(haystack, regex, first, 1, 1) - 1, first);
        RETURN NEXT;
    END LOOP;
END
$$;

COMMENT ON FUNCTION concordance_places IS 'The first and last character of each match, from 1.';

CREATE OR REPLACE FUNCTION concordance(
    pattern text, in_line integer DEFAULT NULL, in_corpora text[] DEFAULT NULL, by_poet text DEFAULT NULL,
    reading text DEFAULT NULL
) RETURNS TABLE (
    id text, corpus text, form text, poet text, line integer, before text, match text, after text, kana text,
    variant text, as_written boolean, text text, start integer, "end" integer
)
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    sought record;
    likes text[];
    cheap record;
    one_kanji text[];
    another text[];
BEGIN
    IF pattern IS NULL THEN
        RETURN;
    END IF;
    SELECT * INTO sought FROM concordance_regex(pattern);
    sought.by_key := coalesce((concordance_regex(reading)).by_key, sought.by_key);
    likes := concordance_likes(sought.by_key);
    SELECT * INTO cheap FROM concordance_filter(sought.by_key);
    -- The forms of two of the pattern's kanji, for entry_kanji_idx.
    SELECT string_to_array(btrim(concordance_written(min(one)), '[]'), NULL),
           string_to_array(btrim(concordance_written(max(one)), '[]'), NULL)
    INTO one_kanji, another
    FROM string_to_table(plain_spelling(pattern), NULL) one WHERE one ~ '[㐀-鿿]';
    RETURN QUERY
    WITH found AS (
        SELECT e.pk, p.first, p.last, false AS written
        FROM entry e, concordance_places(e.key, sought.by_key) p
        -- The CASE fixes the order of the tests. It also hides them from the planner, which would take them
        -- to the index as well, and then find the index too dear.
        WHERE (likes IS NULL OR e.key LIKE ANY(likes))
          AND CASE WHEN length(e.key) >= cheap.least_length AND e.key ~ cheap.excerpt THEN e.key ~ sought.by_key END
          AND (in_corpora IS NULL OR e.corpus = ANY(in_corpora))
          -- The reading of a kanji is not to be found inside another's: 月 is not in 暁.
          AND (sought.as_written IS NULL
               OR e.starts[p.first] IS DISTINCT FROM e.starts[p.first - 1]
                  AND (e.starts[p.last] IS DISTINCT FROM e.starts[p.last + 1] OR p.last - p.first > 2))
        UNION ALL
        SELECT e.pk, k.first, k.last, true
        FROM entry e, concordance_places(e.text, sought.as_written) p, LATERAL (
            SELECT min(n)::integer AS first, max(n)::integer AS last
            FROM unnest(e.starts, e.ends) WITH ORDINALITY AS kana (opens, closes, n)
            WHERE closes >= p.first AND opens < p.last
        ) k
        WHERE e.text ~ sought.as_written AND (in_corpora IS NULL OR e.corpus = ANY(in_corpora))
          AND (one_kanji IS NULL OR string_to_array(regexp_replace(e.text, '[ぁ-ヿ]', '', 'g'), NULL) && one_kanji
                                AND string_to_array(regexp_replace(e.text, '[ぁ-ヿ]', '', 'g'), NULL) && another)
          AND k.first IS NOT NULL
    ), in_text AS (
        SELECT DISTINCT ON (pk, first) * FROM found ORDER BY pk, first, written DESC
    ), in_variants AS (
        SELECT DISTINCT ON (e.pk, s.first) e.pk, s.first, s.last, v.text, v.kana, v.witness
        FROM variant v JOIN entry e ON e.pk = v.entry, LATERAL (
            SELECT coalesce(e.line_ends[v.line - 1], 0) + 1 AS first,
                   coalesce(e.line_ends[v.line], length(e.key)) AS last
        ) s
        WHERE (in_corpora IS NULL OR e.corpus = ANY(in_corpora)) AND s.first <= s.last
          AND (overlay(e.key PLACING v.key FROM s.first FOR s.last - s.first + 1) ~ sought.by_key
               OR v.text ~ sought.as_written)
          AND e.pk NOT IN (SELECT pk FROM in_text)
        ORDER BY e.pk, s.first, v.position
    ), hits AS (
        SELECT pk, first, last, written, NULL AS text, NULL AS kana, NULL AS witness FROM in_text
        UNION ALL
        SELECT pk, first, last, false, text, kana, coalesce(witness, 'イ') FROM in_variants
    )
    SELECT e.id, e.corpus, e.form, known.poet, at.line, left(e.text, at.start),
           coalesce(h.text, substr(e.text, at.start + 1, at.stop - at.start)), substr(e.text, at.stop + 1),
           coalesce(h.kana, substr(e.kana, h.first, h.last - h.first + 1)), h.witness, h.written,
           e.text, at.start, at.stop
    FROM hits h JOIN entry e ON e.pk = h.pk JOIN corpus c ON c.name = e.corpus, LATERAL (
        SELECT width_bucket(h.first - 1, e.line_ends) + 1 AS line, e.starts[h.first] AS start,
               greatest(e.ends[h.last], e.starts[h.first]) AS stop
    ) at, LATERAL (
        SELECT coalesce((SELECT a.poet FROM attribution a WHERE a.entry = e.pk), e.poet) AS poet
    ) known
    WHERE (in_line IS NULL OR at.line = in_line OR at.line - cardinality(e.line_ends) - 1 = in_line)
      AND (by_poet IS NULL OR e.pk IN (SELECT poems_by(by_poet)))
    ORDER BY c.year, c.name, e.position, h.first;
END
$$;

COMMENT ON FUNCTION concordance IS
'Each place that holds a phrase, in any spelling. ? stands for one kana and * for any run. in_line is the line in which it starts (-1 is the last), and reading gives the kana of a pattern whose kanji the corpora lack.';
