-- Nearest neighbours under the active encoder. Its indexes are partial and on an expression, so a query
-- reaches them only with the encoder's key and the vectors' length as literals: hence EXECUTE.

CREATE OR REPLACE FUNCTION prepare_nearest(n integer, corpora text[]) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    -- Without an iterative scan, a filter or a LIMIT above ef_search silently gets too few rows.
    PERFORM set_config('hnsw.iterative_scan', 'relaxed_order', true),
            set_config('hnsw.ef_search', least(greatest(n, 40), 1000)::text, true),
            set_config('ivfflat.iterative_scan', 'relaxed_order', true),
            set_config('ivfflat.probes', '80', true);  -- at least a quarter of the lists
    RETURN n <= 1000
       AND (corpora IS NULL OR EXISTS (SELECT FROM entry WHERE corpus = ANY(corpora) AND form <> 'haiku' OFFSET 1500));
END $$;
COMMENT ON FUNCTION prepare_nearest IS
    'Internal. Sets up an index scan for n rows, and says whether that beats comparing every row of the corpora.';

CREATE OR REPLACE FUNCTION nearest_entries(query halfvec, n integer, corpora text[] DEFAULT NULL)
RETURNS TABLE (entry integer, similarity double precision)
LANGUAGE plpgsql STABLE SET jit = off SET enable_seqscan = off SET enable_sort = off AS $$
DECLARE
    model encoder := (SELECT m FROM encoder m WHERE m.active);
    wanted text := CASE WHEN corpora IS NULL THEN $q$e.form = 'waka'$q$ ELSE 'e.corpus = ANY($3)' END;
    keys integer[];
    cosines double precision[];
BEGIN
    IF model.pk IS NULL THEN
        RETURN;
    END IF;
    IF prepare_nearest(n, corpora) THEN
        EXECUTE format($q$
            SELECT array_agg(entry), array_agg(-distance) FROM (
                SELECT v.entry, v.embedding::halfvec(%2$s) <#> $1 AS distance
                FROM poem_embedding v
                WHERE v.encoder = %1$s AND v.in_graph AND (SELECT %3$s FROM entry e WHERE e.pk = v.entry)
                ORDER BY distance LIMIT $2
            ) near $q$, model.pk, model.dimensions, wanted)
        INTO keys, cosines USING query, n, corpora;
    END IF;
    IF cardinality(keys) = n THEN
        -- The index holds no haiku.
        RETURN QUERY
        SELECT * FROM unnest(keys, cosines)
        UNION ALL
        SELECT e.pk, -(v.embedding <#> query)
        FROM entry e JOIN poem_embedding v ON v.entry = e.pk AND v.encoder = model.pk
        WHERE corpora IS NOT NULL AND e.form = 'haiku' AND e.corpus = ANY(corpora)
        ORDER BY 2 DESC, 1 LIMIT n;
    ELSE
        -- The index is not worth using, or holds too few of these texts.
        RETURN QUERY EXECUTE format($q$
            SELECT e.pk, -(v.embedding <#> $1)
            FROM entry e JOIN poem_embedding v ON v.entry = e.pk AND v.encoder = %s
            WHERE %s ORDER BY 2 DESC, 1 LIMIT $2 $q$, model.pk, wanted)
        USING query, n, corpora;
    END IF;
END $$;
COMMENT ON FUNCTION nearest_entries IS
    'The n waka nearest to a vector of poem_embedding, or the n nearest texts of any form in the given corpora, with their cosines.';

CREATE OR REPLACE FUNCTION entries_with_near_lines(queries halfvec[], per_line integer, corpora text[] DEFAULT NULL)
RETURNS TABLE (entry integer, similarity double precision)
LANGUAGE plpgsql STABLE SET jit = off SET enable_seqscan = off SET enable_bitmapscan = off
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    model encoder := (SELECT m FROM encoder m WHERE m.active);
    places bigint[];
    keys integer[];
    cosines double precision[];
BEGIN
    IF model.pk IS NULL THEN
        RETURN;
    END IF;
    IF NOT EXISTS (SELECT FROM corpus c WHERE c.name <> ALL(corpora)) THEN
        corpora := NULL;
    END IF;
    IF prepare_nearest(per_line, corpora) THEN
        EXECUTE format($q$
            SELECT array_agg(place), array_agg(line), array_agg(-distance)
            FROM unnest($1) WITH ORDINALITY AS q (query, place), LATERAL (
                SELECT v.line, v.embedding::halfvec(%2$s) <#> query AS distance
                FROM line_embedding v
                WHERE v.encoder = %1$s AND ($3 IS NULL OR (
                    SELECT true FROM entry_line l
                    WHERE l.line = v.line AND (SELECT corpus FROM entry WHERE pk = l.entry) = ANY($3) LIMIT 1))
                ORDER BY distance LIMIT $2
            ) near $q$, model.pk, model.line_dimensions)
        INTO places, keys, cosines USING queries, per_line, corpora;
    END IF;
    IF coalesce(cardinality(keys), 0) < per_line::bigint * cardinality(queries) THEN
        EXECUTE $q$
            WITH pool AS MATERIALIZED (
                SELECT line, embedding FROM line_embedding
                WHERE encoder = $4 AND ($3 IS NULL OR line = ANY(ARRAY(
                    SELECT l.line FROM entry e JOIN entry_line l ON l.entry = e.pk WHERE e.corpus = ANY($3))))
            )
            SELECT array_agg(place), array_agg(line), array_agg(-distance)
            FROM unnest($1) WITH ORDINALITY AS q (query, place), LATERAL (
                SELECT line, embedding <#> query AS distance FROM pool ORDER BY distance LIMIT $2
            ) near $q$
        INTO places, keys, cosines USING queries, per_line, corpora, model.pk;
    END IF;
    RETURN QUERY
    SELECT best.entry, sum(best.cosine) FROM (
        SELECT holder.entry, max(near.cosine) AS cosine
        FROM unnest(places, keys, cosines) AS near (place, line, cosine), LATERAL (
            -- A line that many poems hold is a stock phrase, and says little about any one of them.
            SELECT l.entry FROM entry_line l
            WHERE l.line = near.line
              AND (corpora IS NULL OR (SELECT e.corpus FROM entry e WHERE e.pk = l.entry) = ANY(corpora))
            LIMIT 16
        ) holder
        GROUP BY holder.entry, near.place
    ) best
    GROUP BY 1 ORDER BY 2 DESC, 1;
END $$;
COMMENT ON FUNCTION entries_with_near_lines IS
    'Waka that hold one of the per_line lines nearest to each vector of line_embedding (16 poems a line at most), with their best cosines summed over the vectors.';

CREATE OR REPLACE FUNCTION windows_worth_a_graph() RETURNS integer
LANGUAGE sql IMMUTABLE AS 'SELECT 24000';
COMMENT ON FUNCTION windows_worth_a_graph IS
    'Internal. Up to this many rows of window_vector, comparing each takes a few milliseconds more than HNSW, and is exact.';

CREATE OR REPLACE FUNCTION last_window_in_graph() RETURNS bigint
LANGUAGE sql STABLE AS $$ SELECT coalesce(max(value::bigint), 0) FROM state WHERE name = 'last_window_in_graph' $$;
COMMENT ON FUNCTION last_window_in_graph IS 'Internal. The HNSW indexes of window_vector hold the rows up to this serial.';

CREATE OR REPLACE FUNCTION windows_in_one_graph() RETURNS bigint
LANGUAGE sql IMMUTABLE AS 'SELECT 200000::bigint';
COMMENT ON FUNCTION windows_in_one_graph IS 'Internal. An HNSW index of so many rows of window_vector is built in 250 MB.';

CREATE OR REPLACE FUNCTION window_graphs() RETURNS TABLE (first_serial bigint, last_serial bigint)
LANGUAGE sql STABLE ROWS 3 AS $$
    SELECT first, least(first + windows_in_one_graph() - 1, covered)
    FROM last_window_in_graph() AS covered, generate_series(1, covered, windows_in_one_graph()) AS first
$$;
COMMENT ON FUNCTION window_graphs IS 'Internal. The serials of window_vector that each of its HNSW indexes holds.';

CREATE OR REPLACE FUNCTION windows_from_graph(query halfvec, n integer, corpora text[]) RETURNS SETOF integer
LANGUAGE plpgsql STABLE SET jit = off SET enable_sort = off AS $$
DECLARE
    wanted text;
    is_only boolean;
    few integer := windows_worth_a_graph() / 4;
    keys integer[];
BEGIN
    FOR wanted, is_only IN
        SELECT format('SELECT window_pk FROM window_vector WHERE serial BETWEEN %s AND %s AND corpus = ANY($3)',
                      first_serial, last_serial), count(*) OVER () = 1
        FROM window_graphs()
    LOOP
        -- A graph that holds few of these corpora's windows would be searched far and in vain.
        IF NOT is_only THEN
            EXECUTE format('SELECT ARRAY(%s ORDER BY corpus, serial LIMIT $2)', wanted) INTO keys USING query, few, corpora;
        END IF;
        IF cardinality(keys) < few THEN
            RETURN QUERY SELECT unnest(keys);
        ELSE
            RETURN QUERY EXECUTE wanted || ' ORDER BY embedding <#> $1 LIMIT $2' USING query, n, corpora;
        END IF;
    END LOOP;
END $$;
COMMENT ON FUNCTION windows_from_graph IS
    'Internal. Up to n near windows from each HNSW index of window_vector, or all that it has of these corpora if they are few.';

CREATE OR REPLACE FUNCTION nearest_windows(query halfvec, n integer, corpora text[], bonuses double precision[])
RETURNS TABLE (window_pk integer, strength double precision)
LANGUAGE plpgsql STABLE SET jit = off SET max_parallel_workers_per_gather = 0 AS $$
DECLARE
    covered bigint := last_window_in_graph();
    keys integer[];
BEGIN
    IF covered > 0 AND prepare_nearest(n, NULL)
       AND EXISTS (SELECT FROM window_vector WHERE corpus = ANY(corpora) OFFSET windows_worth_a_graph() / 2) THEN
        keys := ARRAY(SELECT windows_from_graph(query, n, corpora));
    END IF;
    IF coalesce(cardinality(keys), 0) < n THEN
        keys := '{}';
        covered := 0;
    END IF;
    RETURN QUERY EXECUTE $q$
        SELECT window_pk, $4[array_position($3, corpus)] - (embedding <#> $1) FROM (
            SELECT * FROM window_vector WHERE window_pk = ANY($5)
            UNION ALL
            SELECT * FROM window_vector WHERE serial > $6 AND corpus = ANY($3)
        ) near
        ORDER BY 2 DESC, 1 LIMIT $2 $q$
    USING query, n, corpora, bonuses, keys, covered;
END $$;
COMMENT ON FUNCTION nearest_windows IS
    'Internal. The n windows in these corpora whose inner product with a vector, plus their corpus''s bonus, is highest.';
