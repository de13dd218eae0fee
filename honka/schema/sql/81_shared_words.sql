-- What two texts have in common.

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
        -- A repeat mark is never parted from what it repeats.
        IF text ~ '^[ゝゞヽヾ々]' THEN
            start := start - 1;
            text := substr(one.text, start, length(text) + 1);
        END IF;
        IF other_text ~ '^[ゝゞヽヾ々]' THEN
            other_start := other_start - 1;
            other_text := substr(other.text, other_start, length(other_text) + 1);
        END IF;
        taken := taken + multirange(run.here);
        other_taken := other_taken + multirange(run.there);
        RETURN NEXT;
    END LOOP;
END $$;
COMMENT ON FUNCTION shared_words IS
    'The runs of kana that two texts share, longest first, in the spelling of each and with where they start, from 1.';
