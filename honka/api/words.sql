-- name: named
WITH counted AS MATERIALIZED (
    SELECT forms FROM texts_counted(%(texts)b::integer[], %(once)s) pk JOIN text_words ON entry = pk
), sought AS MATERIALIZED (
    SELECT forms_counted(%(word)s, %(reading)s, %(pos)s) AS pks
), places AS (
    SELECT pk, count(*) AS places
    FROM (SELECT unnest(forms) AS pk FROM counted WHERE forms && (SELECT pks FROM sought)) held
    WHERE pk IN (SELECT unnest(pks) FROM sought)
    GROUP BY pk
)
SELECT lemma, lemma_kana, pos, sum(places)::bigint, sum(places * tagged::integer)::bigint,
       1e4::float8 * sum(places)::bigint / (SELECT sum(cardinality(forms)) FROM counted)
FROM places JOIN word_form USING (pk)
GROUP BY 1, 2, 3
ORDER BY 4 DESC, 2, 1;

-- name: frequency
SELECT * FROM word_frequency(%(word)s, %(by)s, %(texts)b::integer[], %(pos)s, %(reading)s) LIMIT %(top)s;

-- name: list
SELECT lemma, kana, pos, count, tagged, per_10k FROM word_list(%(texts)b::integer[], %(pos)s) LIMIT %(top)s;

-- name: collocates
SELECT * FROM collocates(%(word)s, %(span)s::integer, %(texts)b::integer[], %(pos)s, %(reading)s) LIMIT %(top)s;

-- name: keywords
SELECT * FROM keywords(%(texts)b::integer[], %(others)b::integer[], %(pos)s)
WHERE log_likelihood <> 0 AND (log_likelihood < 0) = %(avoided)s
ORDER BY abs(log_likelihood) DESC, kana, lemma
LIMIT %(top)s;
