-- name: page
-- Only the places on the page are written out, since a particle has a hundred thousand.
WITH hits AS MATERIALIZED (
    SELECT entry, first, last, as_written, variant, coalesce(forms, '{}') AS forms, near_first, near_last
    FROM concordance_hits(
        %(pattern)s, %(line)s::integer, %(corpora)s, %(poet)s, %(reading)s,
        %(lemma)s, %(near)s, %(near_reading)s, %(distance)s::integer
    )
    WHERE as_written OR NOT %(as_written)s
), runs AS MATERIALIZED (
    SELECT *, sum(count) OVER (PARTITION BY word, kana) AS places,
           %(word)s::text IS NULL OR %(word)s IN (word, word || '《' || kana || '》') AS wanted
    FROM (SELECT forms, count(*) FROM hits GROUP BY forms) each, words_of(forms)
), page AS (
    SELECT h.*, r.word, r.kana, r.tagged, r.rank, c.year, c.name, e.position
    FROM hits h
    JOIN (
        SELECT *, CASE WHEN %(grouped)s THEN dense_rank() OVER (ORDER BY word IS NULL, places DESC, word, kana) END AS rank
        FROM runs WHERE wanted
    ) r USING (forms)
    JOIN entry e ON e.pk = h.entry JOIN corpus c ON c.name = e.corpus
    ORDER BY r.rank, c.year, c.name, e.position, h.first
    OFFSET %(offset)s LIMIT %(limit)s
)
SELECT (
    SELECT json_agg(json_build_array(word, kana, places, tagged) ORDER BY word IS NULL, places DESC, word, kana)
    FROM (SELECT word, kana, places, sum(count * tagged::integer) AS tagged FROM runs GROUP BY 1, 2, 3) groups
), (
    SELECT coalesce(sum(count), 0)::integer FROM runs WHERE wanted
), (
    SELECT json_agg(json_build_array(
        r.id, r.corpus, r.form, r.poet, r.line, r.before, r.match, r.after, r.kana, r.variant, p.as_written,
        r.text, r.start, r."end", p.word, p.kana, p.tagged, r.near_start, r.near_end
    ) ORDER BY p.rank, p.year, p.name, p.position, p.first)
    FROM page p, concordance_row(p.entry, p.first, p.last, p.variant, p.near_first, p.near_last) r
);
