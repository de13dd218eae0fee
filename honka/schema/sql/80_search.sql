-- Searching from SQL alone, over what the loads have stored.

CREATE OR REPLACE FUNCTION entry_named(wanted_id text, wanted_form text DEFAULT NULL) RETURNS entry
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_id text := CASE WHEN wanted_id ~ '^[!-~]+:[!-~]+$' THEN wanted_id ELSE poem_id(wanted_id) END;
    named entry := (SELECT e FROM entry e WHERE e.id = found_id);
BEGIN
    IF named.pk IS NULL OR named.form <> wanted_form THEN
        RAISE no_data_found USING
            MESSAGE = format('no %s has the id %s', coalesce(wanted_form, 'text'), wanted_id),
            HINT = 'An id looks like kokin:49. The view poems lists them.';
    END IF;
    RETURN named;
END $$;
COMMENT ON FUNCTION entry_named IS 'Internal. The text with this id or citation, or an error that says there is none.';

CREATE OR REPLACE FUNCTION corpora_named(names text[]) RETURNS text[]
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    typed text;
    matches text[];
    resolved text[] := '{}';
BEGIN
    FOREACH typed IN ARRAY names LOOP
        matches := ARRAY(SELECT name FROM corpus WHERE name = lower(typed));
        IF matches = '{}' THEN
            matches := ARRAY(SELECT name FROM corpus WHERE title = typed OR lower(typed) = ANY(aliases));
        END IF;
        IF matches = '{}' THEN
            RAISE no_data_found USING
                MESSAGE = format('no corpus named %s is loaded', typed),
                HINT = 'The view corpora lists those that are.';
        END IF;
        resolved := resolved || matches;
    END LOOP;
    RETURN resolved;
END $$;
COMMENT ON FUNCTION corpora_named IS
    'The corpora that these names, titles or aliases stand for: corpora_named(''{hachidaishu}'') gives eight.';

CREATE OR REPLACE FUNCTION honka_candidates(poem_id text, n integer DEFAULT 20)
RETURNS TABLE (
    rank integer, id text, text text, poet text, year integer,
    shared_rarity real, line_similarity real, score real
)
LANGUAGE plpgsql STABLE STRICT SET jit = off AS $$
#variable_conflict use_column
DECLARE
    asked entry := entry_named(poem_id, 'waka');
    own integer[] := asked.pk || ARRAY(SELECT pk FROM entry WHERE work = asked.work);
    -- The poem existed by the date of its earliest copy.
    first_found integer := (SELECT min(p.year) FROM poems p WHERE p.pk = ANY(own));
    earlier text[] := ARRAY(SELECT name FROM corpus c WHERE (c.year > first_found) IS NOT TRUE);
    vectors halfvec[] := ARRAY(
        SELECT v.embedding FROM entry_line l JOIN line_embedding v USING (line)
        WHERE l.entry = asked.pk AND v.encoder = (SELECT pk FROM encoder WHERE active)
    );
    -- As in a search, the poem's variant readings are not asked for. They are the later windows of a tanka.
    own_windows integer[] := ARRAY(
        SELECT pk FROM text_window WHERE entry = asked.pk ORDER BY pk
        LIMIT CASE WHEN cardinality(asked.line_ends) <= 5 AND EXISTS (SELECT FROM variant WHERE entry = asked.pk) THEN 1 END
    );
    per_line integer := greatest(n / 5, 16);
    by_terms integer[];
    rarities real[];
    by_lines integer[];
    cosines real[];
    by_vectors integer[];
BEGIN
    SELECT array_agg(entry), array_agg(rarity) INTO by_terms, rarities FROM (
        SELECT holder.entry, max(holder.rarity) AS rarity FROM (
            SELECT s.entry, shared.rarity FROM (
                SELECT held.* FROM text_window mine CROSS JOIN LATERAL (
                    SELECT window_pk, sum(weight) AS rarity
                    FROM (SELECT weight, unnest(windows) AS window_pk FROM posting WHERE term = ANY(mine.terms)) listed
                    GROUP BY window_pk
                ) held
                WHERE mine.pk = ANY(own_windows) ORDER BY rarity DESC, window_pk
            ) shared
            -- OFFSET 0 keeps this a look-up for each window in turn, which stops at the LIMIT.
            CROSS JOIN LATERAL (
                SELECT s.entry FROM text_window s
                WHERE s.pk = shared.window_pk AND s.entry <> ALL(own)
                  AND direction_of(older_probability(s.entry, asked.pk)) <> 'backward' OFFSET 0
            ) s
            ORDER BY shared.rarity DESC LIMIT (2 * n::bigint + 100) * cardinality(own_windows)
        ) holder
        GROUP BY holder.entry
    ) best;

    by_vectors := ARRAY(
        SELECT s.entry FROM window_vector mine
        -- In a query, the last number is the weight of a source's standing.
        CROSS JOIN nearest_windows(
            subvector(mine.embedding, 1, 255) || '[127]'::halfvec, least(n, 100000) + cardinality(own),
            earlier, array_fill(0, ARRAY[cardinality(earlier)])
        ) near
        JOIN text_window s ON s.pk = near.window_pk
        WHERE mine.window_pk = ANY(own_windows) AND s.entry <> ALL(own)
        GROUP BY s.entry HAVING direction_of(older_probability(s.entry, asked.pk)) <> 'backward'
        ORDER BY max(near.strength) DESC, s.entry
    );

    LOOP
        SELECT array_agg(near.entry), array_agg(near.similarity) INTO by_lines, cosines
        FROM entries_with_near_lines(vectors, per_line, earlier) near
        WHERE near.entry <> ALL(own) AND direction_of(older_probability(near.entry, asked.pk)) <> 'backward';
        EXIT WHEN (SELECT count(DISTINCT pk) FROM unnest(by_terms || by_vectors || by_lines) pk) >= n
               OR NOT EXISTS (SELECT FROM line OFFSET per_line);
        -- Too few so far, so look further, and among the dated poems of later corpora too.
        per_line := per_line * 8;
        earlier := NULL;
    END LOOP;

    RETURN QUERY
    WITH stored (entry, score) AS (
        SELECT source_pk, max(score) FROM borrowings
        WHERE borrower_pk = ANY(own) AND score IS NOT NULL AND direction <> 'backward'
          AND coalesce(model_relation, 'honka') NOT IN ('exchange', 'reversed')
        GROUP BY source_pk
    ), terms AS (
        SELECT *, rank() OVER (ORDER BY rarity DESC) AS place FROM unnest(by_terms, rarities) AS t (entry, rarity)
    ), near AS (
        SELECT *, rank() OVER (ORDER BY cosine DESC) AS place FROM unnest(by_lines, cosines) AS t (entry, cosine)
    ), best AS (
        -- The lists take turns: three places each for the n-gram index and the vectors, and one for the lines.
        SELECT row_number() OVER (
                   ORDER BY stored.score DESC NULLS LAST,
                            least(terms.place, by_vector.place + 0.25, 3 * near.place - 0.5), entry
               ) AS place, entry, rarity, cosine, stored.score
        FROM terms FULL JOIN near USING (entry) FULL JOIN stored USING (entry)
        FULL JOIN unnest(by_vectors) WITH ORDINALITY AS by_vector (entry, place) USING (entry)
        ORDER BY 1 LIMIT n
    )
    SELECT best.place::integer, p.id, p.text, p.poet, p.year, best.rarity, best.cosine, best.score::real
    FROM best JOIN poems p ON p.pk = best.entry
    ORDER BY best.place;
END $$;
COMMENT ON FUNCTION honka_candidates IS
    'Stage one of a search: n poems that this one may borrow from, by the n-gram index and by ANN of windows and of lines. '
    'Pairs that a scan has stored come first, with their score.';

CREATE OR REPLACE FUNCTION similar_poems(poem_id text, n integer DEFAULT 10, corpora text[] DEFAULT NULL)
RETURNS TABLE (id text, text text, poet text, year integer, similarity real)
LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    asked entry := entry_named(poem_id);
    own integer[] := asked.pk || ARRAY(SELECT pk FROM entry WHERE work = asked.work AND pk <> asked.pk);
    query halfvec := (
        SELECT embedding FROM poem_embedding
        WHERE entry = asked.pk AND encoder = (SELECT pk FROM encoder WHERE active)
    );
BEGIN
    RETURN QUERY
    SELECT e.id, e.text, coalesce(p.poet, e.poet), coalesce(e.year, c.year), near.similarity::real
    FROM nearest_entries(query, n + cardinality(own), corpora_named(corpora)) near
    JOIN entry e ON e.pk = near.entry
    JOIN corpus c ON c.name = e.corpus
    LEFT JOIN poems p ON p.pk = e.pk
    WHERE near.entry <> ALL(own) AND query IS NOT NULL
    ORDER BY near.similarity DESC, e.pk LIMIT n;
END $$;
COMMENT ON FUNCTION similar_poems IS
    'The n waka nearest in meaning to a stored text, or the n nearest texts in the given corpora. Its copies are left out.';

CREATE OR REPLACE FUNCTION similar_lines(line_text text, n integer DEFAULT 10, corpora text[] DEFAULT NULL)
RETURNS TABLE (text text, key text, similarity real, poems bigint, id text)
LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    within text[] := corpora_named(corpora);
    model integer := (SELECT pk FROM encoder WHERE active);
    asked integer := coalesce(
        (SELECT pk FROM line WHERE key = kana_key(line_text)), (SELECT min(pk) FROM line WHERE text = line_text)
    );
    query halfvec := (SELECT embedding FROM line_embedding WHERE line = asked AND encoder = model);
BEGIN
    IF query IS NULL THEN
        RAISE no_data_found USING
            MESSAGE = format('no loaded waka has the line %s', line_text),
            HINT = 'Give one whole line in historical kana, as in lines.kana. concordance() finds parts of lines.';
    END IF;
    RETURN QUERY
    WITH near AS (
        SELECT v.line, -(v.embedding <#> query) AS cosine FROM line_embedding v
        WHERE v.encoder = model AND v.line <> asked AND v.line = ANY(ARRAY(
            SELECT l.line FROM entries_with_near_lines(ARRAY[query], n + 1, within) JOIN entry_line l USING (entry)
        ))
        ORDER BY cosine DESC, v.line LIMIT n
    )
    SELECT l.text, l.key, near.cosine::real, holders.count, holders.earliest
    FROM near
    JOIN line l ON l.pk = near.line
    CROSS JOIN LATERAL (
        SELECT count(DISTINCT p.pk), (array_agg(p.id ORDER BY p.year, p.pk))[1] AS earliest
        FROM entry_line el JOIN poems p ON p.pk = el.entry
        WHERE el.line = near.line AND (within IS NULL OR p.corpus = ANY(within))
    ) holders
    ORDER BY near.cosine DESC, l.pk;
END $$;
COMMENT ON FUNCTION similar_lines IS
    'The n distinct lines nearest to a loaded line, each with how many poems hold it and the id of the earliest.';
