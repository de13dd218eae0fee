-- Counting words. Each function takes the pks of the texts to count, and counts every waka if given none.

-- The SET keeps it from being inlined, and the planner from then expecting 200 rows.
CREATE OR REPLACE FUNCTION texts_counted(texts integer[], once boolean) RETURNS SETOF integer
LANGUAGE sql STABLE PARALLEL SAFE ROWS 30000 SET plan_cache_mode = force_custom_plan AS $$
    SELECT min(pk) FROM (
        SELECT pk, work FROM entry WHERE texts IS NULL AND form = 'waka'
        UNION ALL
        SELECT pk, work FROM unnest(texts) AS pk JOIN entry USING (pk)
    ) chosen
    GROUP BY CASE WHEN once THEN work ELSE pk END
$$;

COMMENT ON FUNCTION texts_counted IS 'Internal. These texts, or every waka. With once, only one of each poem''s copies.';

CREATE OR REPLACE FUNCTION is_listed(pos text, wanted text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN wanted IS NULL THEN pos NOT IN ('助詞', '助動詞', '接頭辞', '接尾辞', '未知語') ELSE wanted IN (pos, 'all') END;

COMMENT ON FUNCTION is_listed IS 'Internal. Whether a part of speech is the one wanted. By default, those of content words are.';

CREATE OR REPLACE FUNCTION log_likelihood(a float8, a_total float8, b float8, b_total float8) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    -- Dunning's G² of the 2 × 2 table, as the entropy of its cells less those of its margins.
    SELECT 2 * sign(a * b_total - b * a_total) * greatest(
        a * ln(greatest(a, 1)) + (a_total - a) * ln(greatest(a_total - a, 1))
        + b * ln(greatest(b, 1)) + (b_total - b) * ln(greatest(b_total - b, 1))
        - a_total * ln(greatest(a_total, 1)) - b_total * ln(greatest(b_total, 1))
        - (a + b) * ln(greatest(a + b, 1)) - (a_total + b_total - a - b) * ln(greatest(a_total + b_total - a - b, 1))
        + (a_total + b_total) * ln(greatest(a_total + b_total, 1)), 0)
$$;

COMMENT ON FUNCTION log_likelihood IS 'G² for a of a_total against b of b_total. It is negative if the first is the smaller share.';

CREATE OR REPLACE FUNCTION word_list(texts integer[] DEFAULT NULL, part_of_speech text DEFAULT NULL)
RETURNS TABLE (lemma text, kana text, pos text, count bigint, tagged bigint, per_10k float8, words bigint)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 5000 AS $$
    WITH counted AS (
        SELECT form, count(*), sum(count(*)) OVER () AS words
        FROM (SELECT unnest(forms) AS form FROM texts_counted(texts, false) pk JOIN text_words ON entry = pk) held
        GROUP BY form
    )
    SELECT f.lemma, f.lemma_kana, f.pos, sum(c.count), sum(c.count * f.tagged::integer), 1e4 * sum(c.count) / c.words, c.words
    FROM counted c JOIN word_form f ON f.pk = c.form
    WHERE is_listed(f.pos, part_of_speech)
    GROUP BY 1, 2, 3, c.words
    ORDER BY 4 DESC, 2, 1, 3
$$;

COMMENT ON FUNCTION word_list IS
'The words of these texts, commonest first. tagged is how much of count rests on a source''s tags, and words is the size of the texts. part_of_speech is one such as 動詞, or all.';

CREATE OR REPLACE FUNCTION forms_counted(word text, reading text, part_of_speech text) RETURNS integer[]
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT ARRAY(
        SELECT pk FROM unnest(forms_named(word, reading)) pk JOIN word_form USING (pk)
        WHERE is_listed(pos, coalesce(part_of_speech, 'all'))
    )
$$;

COMMENT ON FUNCTION forms_counted IS 'Internal. The forms of a word, in one part of speech or in any.';

CREATE OR REPLACE FUNCTION word_frequency(
    word text, by text DEFAULT 'anthology', texts integer[] DEFAULT NULL, part_of_speech text DEFAULT NULL,
    reading text DEFAULT NULL
) RETURNS TABLE (
    name text, year integer, count bigint, tagged bigint, per_10k float8, poems bigint, all_poems bigint, words bigint
)
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    sought CONSTANT integer[] := forms_counted(word, reading, part_of_speech);
BEGIN
    IF by NOT IN ('anthology', 'poet', 'book', 'theme', 'period') THEN
        RAISE invalid_parameter_value USING MESSAGE = 'Count by anthology, poet, book, theme or period.';
    END IF;
    RETURN QUERY
    WITH places AS (
        SELECT entry, count(*), count(*) FILTER (WHERE f.tagged) AS tagged
        FROM (SELECT entry, unnest(forms) AS form FROM text_words WHERE forms && sought) held
        JOIN word_form f ON f.pk = held.form
        WHERE f.pk = ANY(sought)
        GROUP BY entry
    ), parts AS (
        -- A poem and its copies have one poet and one date, so there they count once.
        SELECT CASE by WHEN 'anthology' THEN e.corpus WHEN 'poet' THEN a.poet WHEN 'period' THEN NULL ELSE e.book END AS name,
               CASE WHEN by IN ('book', 'theme') THEN e.division END AS division,
               CASE by WHEN 'anthology' THEN c.year WHEN 'period' THEN
                   floor((coalesce(a.earliest, a.latest) + a.latest) / 100.0)::integer * 50 END AS year,
               sum(p.count) AS count, sum(p.tagged) AS tagged, count(p.entry) AS poems, count(*) AS all_poems,
               sum(cardinality(w.forms)) AS words
        FROM texts_counted(texts, by IN ('poet', 'period')) AS counted
        JOIN entry e ON e.pk = counted JOIN text_words w ON w.entry = counted JOIN corpus c ON c.name = e.corpus
        LEFT JOIN attribution a ON a.entry = counted LEFT JOIN places p ON p.entry = counted
        GROUP BY 1, 2, 3
    ), groups AS (
        SELECT CASE by WHEN 'book' THEN coalesce(poem_section(name, division), name)
                       WHEN 'theme' THEN theme_of(poem_section(name, division))
                       WHEN 'period' THEN year || '–' || year + 49 ELSE name END AS name,
               year, coalesce(sum(count), 0)::bigint AS count, coalesce(sum(tagged), 0)::bigint AS tagged,
               sum(poems)::bigint AS poems, sum(all_poems)::bigint AS all_poems, sum(words)::bigint AS words
        FROM parts GROUP BY 1, 2
    )
    SELECT name, year, count, tagged, 1e4::float8 * count / greatest(words, 1), poems, all_poems, words
    FROM groups WHERE count > 0 OR by NOT IN ('poet', 'book')
    ORDER BY year, name IS NULL, count DESC, name;
END
$$;

COMMENT ON FUNCTION word_frequency IS
'How often a word occurs, in any form, by anthology, poet, book, theme or period. poems is how many texts hold it, and all_poems and words are the size of the group.';

CREATE OR REPLACE FUNCTION collocates(
    word text, span integer DEFAULT 5, texts integer[] DEFAULT NULL, part_of_speech text DEFAULT NULL,
    reading text DEFAULT NULL
) RETURNS TABLE (
    lemma text, kana text, pos text, count bigint, tagged bigint, overall bigint, log_likelihood float8, mi float8
)
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    sought CONSTANT integer[] := forms_named(word, reading);
    counted CONSTANT integer[] := ARRAY(SELECT texts_counted(texts, true));
BEGIN
    RETURN QUERY
    WITH windows AS (
        -- A word that is near two of the places counts once.
        SELECT forms, range_agg(int4range(greatest(at - span, 1), at + span, '[]')) AS near,
               bool_and(f.tagged) AS tagged
        FROM (
            SELECT entry, forms, unnest(forms) AS form, generate_subscripts(forms, 1) AS at
            FROM unnest(counted) entry JOIN text_words USING (entry) WHERE forms && sought
        ) held JOIN word_form f ON f.pk = held.form
        WHERE f.pk = ANY(sought) GROUP BY entry, forms
    ), near AS (
        SELECT form, count(*), count(*) FILTER (WHERE tagged) AS tagged, sum(count(*)) OVER () AS words
        FROM (SELECT unnest(forms[lower(part):upper(part) - 1]) AS form, tagged FROM windows, unnest(near) part) held
        WHERE form NOT IN (SELECT unnest(sought)) GROUP BY form
    ), together AS MATERIALIZED (
        SELECT f.lemma, f.lemma_kana AS kana, f.pos, sum(n.count)::bigint AS count,
               sum(n.tagged * f.tagged::integer)::bigint AS tagged, n.words::float8
        FROM near n JOIN word_form f ON f.pk = n.form GROUP BY 1, 2, 3, n.words
    )
    SELECT lemma, kana, pos, t.count, t.tagged, l.count, g, ln(t.count * l.words / t.words / l.count) / ln(2)
    FROM together t JOIN word_list(counted, part_of_speech) l USING (lemma, kana, pos),
         log_likelihood(t.count, t.words, l.count - t.count, l.words - t.words) g
    WHERE g > 0
    ORDER BY g DESC, kana, lemma;
END
$$;

COMMENT ON FUNCTION collocates IS
'The words that stand within span words of this one more often than chance has it, strongest first. overall is a word''s count in all the texts, and mi is pointwise mutual information in bits.';

CREATE OR REPLACE FUNCTION keywords(texts integer[], others integer[] DEFAULT NULL, part_of_speech text DEFAULT NULL)
RETURNS TABLE (
    lemma text, kana text, pos text, count bigint, tagged bigint, per_10k float8,
    other_count bigint, other_tagged bigint, other_per_10k float8, log_likelihood float8, log_ratio float8
)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    WITH own AS MATERIALIZED (
        SELECT * FROM word_list(ARRAY(SELECT texts_counted(texts, true)), 'all')
    ), rest AS MATERIALIZED (
        SELECT * FROM word_list(ARRAY(
            SELECT pk FROM texts_counted(others, true) pk JOIN entry USING (pk)
            WHERE NOT EXISTS (SELECT FROM unnest(texts) chosen JOIN entry e ON e.pk = chosen WHERE e.work = entry.work)
        ), 'all')
    ), compared AS (
        SELECT lemma, kana, pos, coalesce(own.count, 0) AS a, coalesce(own.tagged, 0) AS a_tagged,
               coalesce(rest.count, 0) AS b, coalesce(rest.tagged, 0) AS b_tagged,
               (SELECT max(words)::float8 FROM own) AS a_total, (SELECT max(words)::float8 FROM rest) AS b_total
        FROM own FULL JOIN rest USING (lemma, kana, pos)
    )
    -- Half an occurrence stands for none, so that the ratio is finite.
    SELECT lemma, kana, pos, a, a_tagged, 1e4 * a / a_total, b, b_tagged, 1e4 * b / b_total,
           log_likelihood(a, a_total, b, b_total), ln(greatest(a, 0.5) / a_total / greatest(b, 0.5) * b_total) / ln(2)
    FROM compared WHERE is_listed(pos, part_of_speech) AND a_total + b_total IS NOT NULL
    ORDER BY 10 DESC, kana, lemma
$$;

COMMENT ON FUNCTION keywords IS
'The words that set these texts apart from the others, which are by default all other waka. Those that they avoid come last, with a negative log_likelihood.';
