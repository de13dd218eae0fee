-- Searching from SQL alone, over what the loads have stored.

CREATE OR REPLACE FUNCTION entry_named(wanted_id text, wanted_form text DEFAULT NULL) RETURNS entry
LANGUAGE plpgsql STABLE AS $$
DECLARE
    named entry := (SELECT e FROM entry e WHERE e.id = wanted_id);
BEGIN
    IF named.pk IS NULL OR named.form <> wanted_form THEN
        RAISE no_data_found USING
            MESSAGE = format('no %s has the id %s', coalesce(wanted_form, 'text'), wanted_id),
            HINT = 'An id looks like kokin:49. The view poems lists them.';
    END IF;
    RETURN named;
END $$;
COMMENT ON FUNCTION entry_named IS 'Internal. The text with this id, or an error that says there is none.';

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
    borrower entry := entry_named(poem_id, 'waka');
    own integer[] := borrower.pk || ARRAY(SELECT pk FROM entry WHERE copy_group = borrower.copy_group);
    -- The poem existed by the date of its earliest copy.
    latest integer := (SELECT min(p.year) FROM poems p WHERE p.pk = ANY(own));
    earlier text[] := ARRAY(SELECT name FROM corpus c WHERE (c.year > latest) IS NOT TRUE);
    vectors halfvec[] := ARRAY(
        SELECT v.embedding FROM entry_line l JOIN line_embedding v USING (line)
        WHERE l.entry = borrower.pk AND v.encoder = (SELECT pk FROM encoder WHERE active)
    );
    per_line integer := greatest(n / 5, 16);
    by_terms integer[];
    rarities real[];
    by_lines integer[];
    cosines real[];
BEGIN
    SELECT array_agg(entry), array_agg(rarity) INTO by_terms, rarities FROM (
        SELECT holder.entry, max(holder.rarity) AS rarity FROM (
            SELECT s.entry, shared.rarity FROM (
                SELECT stanza, sum(weight) AS rarity
                FROM (SELECT weight, unnest(stanzas) AS stanza FROM posting
                      WHERE term = ANY(ARRAY(SELECT unnest(terms) FROM stanza WHERE entry = borrower.pk))) held
                GROUP BY stanza ORDER BY rarity DESC, stanza
            ) shared
            -- OFFSET 0 keeps this a look-up for each stanza in turn, which stops at the LIMIT.
            CROSS JOIN LATERAL (
                SELECT s.entry FROM stanza s JOIN poems p ON p.pk = s.entry
                WHERE s.pk = shared.stanza AND s.entry <> ALL(own) AND (p.year > latest) IS NOT TRUE OFFSET 0
            ) s
            ORDER BY shared.rarity DESC LIMIT 2 * n::bigint + 100
        ) holder
        GROUP BY holder.entry
    ) best;

    LOOP
        SELECT array_agg(near.entry), array_agg(near.similarity) INTO by_lines, cosines
        FROM entries_with_near_lines(vectors, per_line, earlier) near
        JOIN poems p ON p.pk = near.entry
        WHERE near.entry <> ALL(own) AND (p.year > latest) IS NOT TRUE;
        EXIT WHEN (SELECT count(DISTINCT pk) FROM unnest(by_terms || by_lines) pk) >= n
               OR NOT EXISTS (SELECT FROM line OFFSET per_line);
        -- Too few so far, so look further, and among the dated poems of later corpora too.
        per_line := per_line * 8;
        earlier := NULL;
    END LOOP;

    RETURN QUERY
    WITH stored (entry, score) AS (
        SELECT NULL::integer, NULL::real WHERE false
    ), terms AS (
        SELECT *, rank() OVER (ORDER BY rarity DESC) AS place FROM unnest(by_terms, rarities) AS t (entry, rarity)
    ), near AS (
        SELECT *, rank() OVER (ORDER BY cosine DESC) AS place FROM unnest(by_lines, cosines) AS t (entry, cosine)
    ), best AS (
        -- The two lists take turns, three places for the n-gram index to one for the lines.
        SELECT row_number() OVER (
                   ORDER BY stored.score DESC NULLS LAST, least(terms.place, 3 * near.place - 0.5), entry
               ) AS place, entry, rarity, cosine, stored.score
        FROM terms FULL JOIN near USING (entry) FULL JOIN stored USING (entry)
        ORDER BY 1 LIMIT n
    )
    SELECT best.place::integer, p.id, p.text, p.poet, p.year, best.rarity, best.cosine, best.score
    FROM best JOIN poems p ON p.pk = best.entry
    ORDER BY best.place;
END $$;
COMMENT ON FUNCTION honka_candidates IS
    'Stage one of a search: n poems that this one may borrow from, by the n-gram index and by line ANN. '
    'Pairs that a scan has stored come first, with their score.';

CREATE OR REPLACE FUNCTION similar_poems(poem_id text, n integer DEFAULT 10, corpora text[] DEFAULT NULL)
RETURNS TABLE (id text, text text, poet text, year integer, similarity real)
LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    asked entry := entry_named(poem_id);
    own integer[] := asked.pk || ARRAY(SELECT pk FROM entry WHERE copy_group = asked.copy_group AND pk <> asked.pk);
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

CREATE OR REPLACE FUNCTION kana_places(of_entry entry)
RETURNS TABLE (place integer, letter text, opens boolean, closes boolean)
LANGUAGE sql IMMUTABLE AS $$
    SELECT place::integer, letter,
           start IS DISTINCT FROM lag(start) OVER along, start IS DISTINCT FROM lead(start) OVER along
    FROM unnest(string_to_array(of_entry.key, NULL), of_entry.starts) WITH ORDINALITY AS kana (letter, start, place)
    WINDOW along AS (ORDER BY place)
$$;
COMMENT ON FUNCTION kana_places IS
    'Internal. Each kana of a text''s key, and whether it opens or closes the reading of a written character.';

CREATE OR REPLACE FUNCTION shared_words(poem_id text, other_id text)
RETURNS TABLE (text text, other_text text, kana text, start integer, other_start integer)
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    one entry := entry_named(poem_id);
    other entry := entry_named(other_id);
    taken int4multirange := '{}';
    other_taken int4multirange := '{}';
    run record;
BEGIN
    FOR run IN
        WITH matched AS (
            SELECT a.place, b.place - a.place AS shift, a.opens AND b.opens AS opens, a.closes AND b.closes AS closes,
                   a.place - row_number() OVER (PARTITION BY b.place - a.place ORDER BY a.place) AS streak
            FROM kana_places(one) a JOIN kana_places(other) b USING (letter)
            WHERE letter <> '〓'
        ), runs AS (
            -- Trimmed, so that no run takes half of a kanji's reading.
            SELECT shift, min(place) FILTER (WHERE opens) AS first, max(place) FILTER (WHERE closes) AS last
            FROM matched GROUP BY shift, streak
        )
        SELECT first, last, shift, int4range(first, last, '[]') AS here,
               int4range(first + shift, last + shift, '[]') AS there
        FROM runs WHERE last > first ORDER BY last - first DESC, first, shift
    LOOP
        CONTINUE WHEN run.here && taken OR run.there && other_taken;
        start := one.starts[run.first] + 1;
        other_start := other.starts[run.first + run.shift] + 1;
        text := substr(one.text, start, one.ends[run.last] - start + 1);
        other_text := substr(other.text, other_start, other.ends[run.last + run.shift] - other_start + 1);
        kana := substr(one.kana, run.first, run.last - run.first + 1);
        -- Two kana are a word if both write them as one character, and otherwise chance.
        CONTINUE WHEN length(kana) = 2 AND length(text || other_text) > 2;
        taken := taken + multirange(run.here);
        other_taken := other_taken + multirange(run.there);
        RETURN NEXT;
    END LOOP;
END $$;
COMMENT ON FUNCTION shared_words IS
    'The runs of kana that two texts share, longest first, in the spelling of each and with where they start, from 1.';
