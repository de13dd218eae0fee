-- Poets by any of their names, and the order of two poems.

CREATE OR REPLACE FUNCTION name_key(name text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT regexp_replace(kana_key(left(name, 200)), '(?<=..)(?<!太上)(天皇|上皇|法皇)$', '院')
$$;

COMMENT ON FUNCTION name_key IS 'Internal. A name without regard to old kanji, voicing, spaces, or 天皇 and 院.';

CREATE OR REPLACE FUNCTION without_titles(name text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
SELECT regexp_replace(
    regexp_replace(modern_kanji(left(name, 200)), '[(\[【].*?[)\]】]|\s', '', 'g'),
    '^((前|故|贈|入道)?権?([大中少]納言|参議|[正従][一二三四]位|[左右](近衛?|衛門|兵衛)権?(大将|中将|少将|督)'
    '|(民部|兵部|大蔵|刑部|治部|式部|中務|宮内)卿|(皇太后宮|皇后宮|中宮|春宮|左京|右京|修理)権?大夫|[太大]宰権?(帥|大弐)'
    '|按察使|[大少]?(僧正|僧都|律師)|法[印眼橋]|天台座主|沙弥|[一二三]品))+'
    '|朝臣|宿禰|(卿|法師|上人|御製|御歌)$',
    '', 'g'
)
$$;

COMMENT ON FUNCTION without_titles IS 'Internal. A name without rank, honorific or brackets: 前中納言定家卿 becomes 定家.';

CREATE OR REPLACE FUNCTION poets_called(called text, in_corpus text DEFAULT NULL)
RETURNS TABLE (poet text, precedence integer)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 1 AS $$
    -- A user's poet comes before a shipped one, the whole name before a part, and a corpus's usage before the usual.
    SELECT n.poet, min(4 * (p.origin <> 'user')::integer + 2 * form.shortened + (n.corpus = '')::integer)
    FROM (VALUES (name_key(called), 0), (name_key(without_titles(called)), 1)) form (key, shortened)
    JOIN poet_name n ON n.key = form.key AND n.corpus IN ('', in_corpus)
    JOIN poet p ON p.name = n.poet
    GROUP BY n.poet
$$;

COMMENT ON FUNCTION poets_called IS 'Everyone whom a name or a title can mean. The lowest precedence is the likeliest.';

CREATE OR REPLACE FUNCTION poet_named(called text, in_corpus text DEFAULT NULL) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE count(*) WHEN 1 THEN min(poet) END FROM poets_called(called, in_corpus)
    GROUP BY precedence ORDER BY precedence LIMIT 1
$$;

COMMENT ON FUNCTION poet_named IS
'The standard name: poet_named(''権中納言定家'') is 藤原定家. Null if it means nobody, or several. A title may need its corpus.';

CREATE OR REPLACE FUNCTION poems_by(called text) RETURNS SETOF integer
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    sought text := modern_kanji(trim(called));
    people text[] := ARRAY(
        SELECT c.poet FROM poets_called(called) c JOIN poet p ON p.name = c.poet WHERE p.kind <> 'unnamed'
        ORDER BY c.precedence FETCH FIRST ROW WITH TIES
    );
    spellings text[];
BEGIN
    IF people <> '{}' THEN
        -- With the poems under this very name that honka has left open.
        RETURN QUERY SELECT entry FROM attribution WHERE poet = ANY(people || ARRAY[trim(called), sought]);
        RETURN;
    END IF;
    spellings := ARRAY(
        SELECT name FROM (SELECT DISTINCT unnest(ARRAY[poet, given]) AS name FROM attribution OFFSET 0) names
        WHERE strpos(modern_kanji(name), sought) > 0
    );
    RETURN QUERY
    SELECT entry FROM attribution WHERE poet IN (SELECT unnest(spellings)) OR given IN (SELECT unnest(spellings))
    UNION
    SELECT a.entry FROM poet_name n JOIN attribution a USING (poet) JOIN entry e ON (e.pk, e.corpus) = (a.entry, n.corpus)
    WHERE n.key = name_key(called);
END $$;

COMMENT ON FUNCTION poems_by IS
'The pk of each text by this poet, under any name. If it is nobody''s name, of each whose poet''s name holds it.';

CREATE OR REPLACE VIEW poets AS
SELECT p.name, p.born, p.died, p.born_estimated OR p.died_estimated AS estimated, p.born_estimated, p.died_estimated,
       p.reading, p.other_names, p.kind, p.origin, coalesce(held.poems, 0) AS poems
FROM poet p
LEFT JOIN (
    SELECT a.poet, count(DISTINCT e.work) AS poems FROM attribution a JOIN entry e ON e.pk = a.entry GROUP BY a.poet
) held ON held.poet = p.name
WHERE p.kind IN ('person', 'collection');

COMMENT ON VIEW poets IS 'One row for each poet whom honka knows. Join it with poems on poems.poet = poets.name.';
COMMENT ON COLUMN poets.name IS 'The standard name.';
COMMENT ON COLUMN poets.born IS 'Year of birth. Null if there is nothing to estimate it from.';
COMMENT ON COLUMN poets.died IS 'Year of death, likewise.';
COMMENT ON COLUMN poets.estimated IS 'Whether either year is a guess at a working life.';
COMMENT ON COLUMN poets.born_estimated IS 'Whether the year of birth is.';
COMMENT ON COLUMN poets.died_estimated IS 'Whether the year of death is.';
COMMENT ON COLUMN poets.reading IS 'Reading of the name.';
COMMENT ON COLUMN poets.other_names IS 'Other names and titles. NAME@corpus holds in that corpus only.';
COMMENT ON COLUMN poets.kind IS 'person, or collection for a source such as 柿本人麻呂歌集.';
COMMENT ON COLUMN poets.origin IS 'model-written (shipped with honka) or user.';
COMMENT ON COLUMN poets.poems IS 'How many poems are loaded under this name, each once with its copies.';

CREATE OR REPLACE FUNCTION is_anthology(c corpus) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN c.origin <> 'user' AND (c.aliases && '{hachidaishu,jusandaishu}' OR c.name IN ('manyo', 'hyakunin'));

COMMENT ON FUNCTION is_anthology IS 'Internal. Whether a corpus is known to gather the poems of several generations.';

-- These two are engine/index/dates.py in SQL, which explains the numbers. A test holds them equal.
CREATE OR REPLACE FUNCTION date_bands(poem integer) RETURNS TABLE (first float8, last float8, share float8)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 5 AS $$
    SELECT coalesce(ending - (ending - beginning) * band / 5, greatest(ending - ages[band + 1], oldest + 5 * (5 - band))),
           coalesce(ending - (ending - beginning) * (band - 1) / 5, greatest(ending - ages[band], oldest + 5 * (6 - band))),
           (CASE
               WHEN earliest IS NOT NULL THEN '{0.2, 0.2, 0.2, 0.2, 0.2}'
               WHEN dated_by <> 'anthology' THEN '{0.8, 0.17, 0.02, 0.007, 0.003}'
               WHEN person <> -1 THEN '{0.4, 0.44, 0.135, 0.023, 0.002}'
               WHEN latest BETWEEN 794 AND 905 THEN '{0.05, 0.4, 0.55, 0, 0}'
               ELSE '{0.26, 0.3, 0.21, 0.15, 0.08}'
           END::float8[])[band]
    FROM attribution, generate_series(1, 5) band, LATERAL (
        SELECT CASE dated_by WHEN 'ascription' THEN 760 ELSE earliest END AS beginning,
               CASE dated_by WHEN 'ascription' THEN 770 ELSE latest + 1::float8 END AS ending,
               CASE WHEN latest >= 794 THEN 760 ELSE latest - 159 END AS oldest,
               '{0, 30, 80, 160, 320}'::integer[] AS ages
    ) span
    WHERE entry = poem AND latest IS NOT NULL
$$;

COMMENT ON FUNCTION date_bands IS 'Internal. Five spans of years, and the chance that the text with this pk was made in each.';

CREATE OR REPLACE FUNCTION older_probability(poem integer, other integer) RETURNS float8
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT round((sum(a.share * b.share / (a.last - a.first) / (b.last - b.first) * (
        greatest(b.last - a.first, 0) ^ 2 - greatest(b.last - a.last, 0) ^ 2
        - greatest(b.first - a.first, 0) ^ 2 + greatest(b.first - a.last, 0) ^ 2
    )) / 2)::numeric, 6)::float8
    FROM date_bands(poem) a, date_bands(other) b
$$;

COMMENT ON FUNCTION older_probability IS
'The probability, by dates, that the poem with the first pk is older than the other. Null if either is undated.';

CREATE OR REPLACE FUNCTION direction_of(source_older float8) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN source_older >= 0.85 THEN 'forward' WHEN source_older <= 0.15 THEN 'backward' ELSE 'unknown' END;

COMMENT ON FUNCTION direction_of IS 'A pair''s direction, from the probability that its source is the older poem.';
