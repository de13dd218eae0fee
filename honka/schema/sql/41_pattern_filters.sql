-- Cheap tests that spare most texts a pattern's whole expression.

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
                FROM string_to_table(substr(piece, 4, length(piece) - 4), '|') choice)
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
