-- The concordance. `honka grep` calls the same functions.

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

CREATE OR REPLACE FUNCTION is_whole(marked text, first integer, last integer, opens boolean, closes boolean)
RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    -- 忘る is in 忘るる, but 秋は is not in 秋萩, nor 宿 in 宿る.
    SELECT (NOT opens OR substr(marked, 2 * first - 1, 1) NOT IN ('-', '~'))
       AND (NOT closes OR substr(marked, 2 * last - 1, 3) !~ '^..-|^[^~].~')
$$;

COMMENT ON FUNCTION is_whole IS 'Whether a run of kana starts and ends with a word, or with a kanji of a compound.';

CREATE OR REPLACE FUNCTION phrase_places(pattern text, in_corpora text[], reading text)
RETURNS TABLE (entry integer, first integer, last integer, as_written boolean, variant integer)
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    -- So many kana are the phrase whatever words a source or the reader has made of them.
    unmistakable CONSTANT integer := 7;
    opens CONSTANT boolean := pattern !~ '^ *([?？*＊…]|\.\.\.)';
    closes CONSTANT boolean := pattern !~ '([?？*＊…]|\.\.\.) *$';
    sought record;
    sound text;
    likes text[];
    cheap record;
    one_kanji text[];
    another text[];
    lone_kana text;
    may_be_long boolean;
BEGIN
    SELECT * INTO sought FROM concordance_pattern(pattern);
    sound := coalesce((concordance_pattern(reading)).by_key, sought.by_key);
    likes := concordance_likes(sound);
    SELECT * INTO cheap FROM concordance_filter(sound);
    lone_kana := substring(sound FROM '^\(\?:([ぁ-ゖ])\)$');
    -- No match is longer than the longest choices of all the groups together.
    SELECT sound ~ '[*+{]' OR sum(longest) >= unmistakable INTO may_be_long
    FROM regexp_split_to_table(sound, '\(\?:|\)') part,
         LATERAL (SELECT max(length(choice)) AS longest FROM string_to_table(part, '|') choice) each;
    -- The forms of two of the pattern's kanji, for entry_kanji_idx.
    SELECT string_to_array(btrim(concordance_written(min(one)), '[]'), NULL),
           string_to_array(btrim(concordance_written(max(one)), '[]'), NULL)
    INTO one_kanji, another
    FROM string_to_table(plain_spelling(pattern), NULL) one WHERE one ~ '[㐀-鿿]';
    RETURN QUERY
    WITH sounding AS MATERIALIZED (
        SELECT e.pk, e.key, e.corpus FROM entry e
        -- The CASE fixes the order of the tests. It also hides them from the planner, which would take them
        -- to the index as well, and then find the index too dear.
        WHERE (likes IS NULL OR e.key LIKE ANY(likes)) AND sound IS NOT NULL
          AND CASE WHEN length(e.key) >= cheap.least_length AND e.key ~ cheap.excerpt THEN e.key ~ sound END
          AND (in_corpora IS NULL OR sought.as_written IS NOT NULL OR e.corpus = ANY(in_corpora))
    ), found AS (
        -- Each way of finding a place says whether it is sure. The others count only if no place in any corpus is.
        SELECT pk, first, last, false AS written, true AS sure
        FROM sounding e, concordance_places(e.key, sound)
        WHERE sought.as_written IS NULL AND lone_kana IS NULL
        UNION ALL
        -- A particle has a hundred thousand places, which this finds several times as fast.
        SELECT pk, at, at, false, true
        FROM (SELECT pk, unnest(array_positions(string_to_array(key, NULL), lone_kana)) AS at FROM sounding) e
        WHERE sought.as_written IS NULL AND lone_kana IS NOT NULL
        UNION ALL
        SELECT pk, k.first, k.last, false, true
        FROM sounding e JOIN text_words w ON w.entry = e.pk, concordance_places(w.marked, sought.by_word) p,
             LATERAL (SELECT (p.first + 1) / 2 AS first, p.last / 2 AS last) k
        WHERE w.marked ~ sought.by_word AND is_whole(w.marked, k.first, k.last, opens, closes)
          AND (reading IS NULL OR substr(e.key, k.first, k.last - k.first + 1) ~ ('^' || sound || '$'))
        UNION ALL
        SELECT pk, first, last, false, last - first + 1 >= unmistakable AND sound !~ '\.\*'
        FROM sounding e JOIN text_words w ON w.entry = e.pk, concordance_places(e.key, sound)
        WHERE sought.as_written IS NOT NULL AND (reading IS NOT NULL OR may_be_long)
          AND (reading IS NOT NULL OR last - first + 1 >= unmistakable AND sound !~ '\.\*')
          AND is_whole(w.marked, first, last, opens, closes)
        UNION ALL
        SELECT e.pk, k.first, k.last, true,
               is_whole(w.marked, k.first, k.last, opens, closes)
               AND (NOT opens OR e.starts[k.first] = p.first - 1) AND (NOT closes OR e.ends[k.last] <= p.last)
        FROM entry e JOIN text_words w ON w.entry = e.pk, concordance_places(e.text, sought.as_written) p, LATERAL (
            SELECT min(n)::integer AS first, max(n)::integer AS last
            FROM unnest(e.starts, e.ends) WITH ORDINALITY AS kana (opening, closing, n)
            -- Without a の that follows unwritten, which shares the characters of the word before it.
            WHERE closing >= p.first AND opening < p.last
              AND NOT (closing = p.last AND opening = e.starts[n - 1] AND n > 1 AND substr(w.marked, 2 * n::integer - 1, 2) IN ('=の', '=か'))
        ) k
        WHERE e.text ~ sought.as_written AND k.first IS NOT NULL
          AND (one_kanji IS NULL OR string_to_array(regexp_replace(e.text, '[ぁ-ヿ]', '', 'g'), NULL) && one_kanji
                                AND string_to_array(regexp_replace(e.text, '[ぁ-ヿ]', '', 'g'), NULL) && another)
          AND (reading IS NULL OR substr(e.key, k.first, k.last - k.first + 1) ~ sound)
    ), in_text AS (
        SELECT pk, first, (array_agg(last ORDER BY sure DESC, written DESC))[1] AS last, bool_or(written) AS written
        FROM found WHERE sought.as_written IS NOT NULL
        GROUP BY pk, first HAVING bool_or(sure) OR NOT EXISTS (SELECT FROM found WHERE sure)
        UNION ALL
        SELECT pk, first, last, false FROM found WHERE sought.as_written IS NULL
    )
    SELECT pk, first, last, written, NULL::integer FROM in_text
    WHERE in_corpora IS NULL OR sought.as_written IS NULL OR pk IN (SELECT pk FROM entry WHERE corpus = ANY(in_corpora))
    UNION ALL (
        SELECT DISTINCT ON (e.pk, s.first) e.pk, s.first, s.last, false, v.position
        FROM variant v JOIN entry e ON e.pk = v.entry JOIN text_words w ON w.entry = e.pk, LATERAL (
            SELECT coalesce(e.line_ends[v.line - 1], 0) + 1 AS first,
                   coalesce(e.line_ends[v.line], length(e.key)) AS last
        ) s, LATERAL (
            SELECT overlay(e.key PLACING v.key FROM s.first FOR s.last - s.first + 1) AS key,
                   overlay(w.marked PLACING v.marked FROM 2 * s.first - 1 FOR 2 * (s.last - s.first + 1)) AS marked
        ) other
        WHERE (in_corpora IS NULL OR e.corpus = ANY(in_corpora)) AND s.first <= s.last
          AND CASE
              WHEN sought.as_written IS NULL THEN other.key ~ sound
              WHEN other.key ~ sound THEN EXISTS (
                  SELECT FROM concordance_places(other.marked, sought.by_word) p
                  WHERE is_whole(other.marked, (p.first + 1) / 2, p.last / 2, opens, closes)
              ) OR length(substring(other.key FROM sound)) >= unmistakable AND sound !~ '\.\*'
              ELSE v.text ~ sought.as_written AND NOT EXISTS (SELECT FROM found WHERE sure)
          END
          AND e.pk NOT IN (SELECT pk FROM in_text)
        ORDER BY e.pk, s.first, v.position
    );
END
$$;

COMMENT ON FUNCTION phrase_places IS 'The first and last kana of each place that holds a pattern.';

CREATE OR REPLACE FUNCTION places_of(pattern text, in_corpora text[], reading text, by_lemma boolean)
RETURNS TABLE (entry integer, first integer, last integer, as_written boolean, variant integer)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT * FROM phrase_places(pattern, in_corpora, reading) WHERE NOT by_lemma AND pattern IS NOT NULL
    UNION ALL
    SELECT w.entry, w.last - f.size + 1, w.last, f.as_written, NULL
    FROM (
        SELECT entry, unnest(forms) AS form, unnest(ends) AS last FROM text_words
        WHERE forms && (SELECT forms_named(pattern, reading))
    ) w JOIN (
        SELECT pk AS form, length(kana) AS size,
               text ~ '[^ぁ-ヿ]' AND strpos(modern_kanji(text), left(plain_spelling(pattern), 1)) > 0 AS as_written
        FROM unnest(forms_named(pattern, reading)) pk JOIN word_form USING (pk) OFFSET 0
    ) f USING (form)
    WHERE by_lemma
      AND (in_corpora IS NULL OR w.entry IN (SELECT pk FROM entry WHERE corpus = ANY(in_corpora)))
$$;

COMMENT ON FUNCTION places_of IS 'The places of a pattern, or of every form of a word.';

CREATE OR REPLACE FUNCTION concordance_hits(
    pattern text, in_line integer, in_corpora text[], by_poet text, reading text,
    by_lemma boolean, near text, near_reading text, distance integer
) RETURNS TABLE (
    entry integer, first integer, last integer, as_written boolean, variant integer, forms integer[],
    near_first integer, near_last integer
)
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH found AS (
        SELECT p.*, width_bucket(p.first - 1, w.ends) + 1 AS first_word, width_bucket(p.last - 1, w.ends) + 1 AS last_word,
               w.forms, w.ends
        FROM places_of(pattern, in_corpora, reading, by_lemma) p JOIN text_words w USING (entry)
        WHERE (by_poet IS NULL OR p.entry IN (SELECT poems_by(by_poet)))
          AND (in_line IS NULL OR EXISTS (
              SELECT FROM entry e, width_bucket(p.first - 1, e.line_ends) AS before
              WHERE e.pk = p.entry AND in_line IN (before + 1, before - cardinality(e.line_ends))
          ))
    )
    SELECT entry, first, last, as_written, variant, CASE WHEN variant IS NULL THEN forms[first_word:last_word] END,
           NULL::integer, NULL::integer
    FROM found WHERE near IS NULL
    UNION ALL (
        SELECT DISTINCT ON (f.entry, f.first)
               f.entry, f.first, f.last, f.as_written, f.variant, f.forms[first_word:last_word], o.first, o.last
        FROM found f JOIN places_of(near, in_corpora, near_reading, by_lemma) o USING (entry), greatest(
            width_bucket(o.first - 1, f.ends) + 1 - last_word, first_word - width_bucket(o.last - 1, f.ends) - 1
        ) AS apart
        WHERE near IS NOT NULL AND f.variant IS NULL AND o.variant IS NULL
          AND (o.first > f.last OR o.last < f.first) AND apart <= distance
        ORDER BY f.entry, f.first, apart
    );
END
$$;

COMMENT ON FUNCTION concordance_hits IS 'The places that pass the filters, each with the forms of the words in it.';

CREATE OR REPLACE FUNCTION concordance_row(
    pk integer, first integer, last integer, variant_position integer, near_first integer, near_last integer
) RETURNS TABLE (
    id text, corpus text, form text, poet text, line integer, before text, match text, after text, kana text,
    variant text, text text, start integer, "end" integer, near_start integer, near_end integer
)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 1 AS $$
    SELECT e.id, e.corpus, e.form, coalesce(a.poet, e.poet), width_bucket(first - 1, e.line_ends) + 1, left(e.text, at.start),
           coalesce(v.text, substr(e.text, at.start + 1, at.stop - at.start)), substr(e.text, at.stop + 1),
           coalesce(v.kana, substr(e.kana, first, last - first + 1)),
           CASE WHEN variant_position IS NOT NULL THEN coalesce(v.witness, 'イ') END,
           e.text, at.start, at.stop, e.starts[near_first], e.ends[near_last]
    FROM entry e
    LEFT JOIN attribution a ON a.entry = e.pk
    LEFT JOIN variant v ON (v.entry, v.position) = (e.pk, variant_position),
    LATERAL (SELECT e.starts[first] AS start, greatest(e.ends[last], e.starts[first]) AS stop) at
    WHERE e.pk = concordance_row.pk
$$;

COMMENT ON FUNCTION concordance_row IS 'A place as it is shown.';

CREATE OR REPLACE FUNCTION word_concordance(
    pattern text, in_line integer DEFAULT NULL, in_corpora text[] DEFAULT NULL, by_poet text DEFAULT NULL,
    reading text DEFAULT NULL, by_lemma boolean DEFAULT false, near text DEFAULT NULL, distance integer DEFAULT 5
) RETURNS TABLE (
    id text, corpus text, form text, poet text, line integer, before text, match text, after text, kana text,
    variant text, as_written boolean, text text, start integer, "end" integer,
    word text, word_kana text, tagged boolean, near_start integer, near_end integer
)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT r.id, r.corpus, r.form, r.poet, r.line, r.before, r.match, r.after, r.kana, r.variant, h.as_written,
           r.text, r.start, r."end", w.word, w.kana, w.tagged, r.near_start, r.near_end
    FROM concordance_hits(pattern, in_line, in_corpora, by_poet, reading, by_lemma, near, NULL, distance) h
    JOIN entry e ON e.pk = h.entry JOIN corpus c ON c.name = e.corpus,
    concordance_row(h.entry, h.first, h.last, h.variant, h.near_first, h.near_last) r, words_of(h.forms) w
    ORDER BY c.year, c.name, e.position, h.first
$$;

COMMENT ON FUNCTION word_concordance IS
'concordance() with the words of each place. by_lemma finds every form of a word. near is a second pattern or word, at most distance words away.';

CREATE OR REPLACE FUNCTION concordance(
    pattern text, in_line integer DEFAULT NULL, in_corpora text[] DEFAULT NULL, by_poet text DEFAULT NULL,
    reading text DEFAULT NULL
) RETURNS TABLE (
    id text, corpus text, form text, poet text, line integer, before text, match text, after text, kana text,
    variant text, as_written boolean, text text, start integer, "end" integer
)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT id, corpus, form, poet, line, before, match, after, kana, variant, as_written, text, start, "end"
    FROM word_concordance(pattern, in_line, in_corpora, by_poet, reading)
$$;

COMMENT ON FUNCTION concordance IS
'Each place that holds a phrase. Kanji find their word in any spelling, and kana their sound. ? stands for one kana and * for any run. in_line is the line in which it starts (-1 is the last), and reading gives the kana of the pattern.';
