-- What scans have found, with the verdicts on it.

CREATE OR REPLACE FUNCTION texts_digest(borrower text, source text) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE
RETURN substr(sha256(convert_to(borrower || E'\n' || source, 'UTF8')), 1, 8);

COMMENT ON FUNCTION texts_digest IS 'Internal. What pair.digest holds while neither text has changed.';

CREATE OR REPLACE FUNCTION assumed_year(poem integer) RETURNS integer
LANGUAGE sql STABLE PARALLEL SAFE
AS $$ SELECT coalesce(e.year, c.year, 9999) FROM entry e JOIN corpus c ON c.name = e.corpus WHERE e.pk = poem $$;

COMMENT ON FUNCTION assumed_year IS 'Internal. The date of the text with this pk. One that has none counts as the latest.';

CREATE OR REPLACE FUNCTION borrowing_weight(score float8, verdict text, kind text, direction text) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN verdict = 'honka' THEN 1
    WHEN verdict IN ('related', 'rejected', 'variant', 'exchange') OR kind = 'stock' OR direction = 'backward' THEN 0
    ELSE coalesce(score, 0)
END;

COMMENT ON FUNCTION borrowing_weight IS 'What a row of borrowings counts for in totals: 1 if confirmed; 0 if it has another verdict but unsure, is stock, or runs against the dates; otherwise its score.';

CREATE OR REPLACE FUNCTION relation_of(verdict text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE verdict WHEN 'related' THEN 'similar' WHEN 'rejected' THEN 'none' WHEN 'unsure' THEN NULL ELSE verdict END;

COMMENT ON FUNCTION relation_of IS 'The relation that a verdict states: similar for related, none for rejected, and null for unsure.';

CREATE OR REPLACE FUNCTION relation_precedence(relation text) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE coalesce(relation, 'honka') WHEN 'honka' THEN 3 WHEN 'none' THEN 1 WHEN 'reversed' THEN 0 ELSE 2 END;

COMMENT ON FUNCTION relation_precedence IS 'Internal. Of a pair''s two directions, the one for which this is higher is listed.';

CREATE OR REPLACE FUNCTION pair_key(borrower integer, source integer) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (borrower::bigint << 32 | source)::text;

COMMENT ON FUNCTION pair_key IS 'Internal. Two works as one key.';

CREATE OR REPLACE FUNCTION verdict_on(by_pair jsonb, borrower integer, source integer) RETURNS current_verdicts
LANGUAGE sql STABLE PARALLEL SAFE
RETURN jsonb_populate_record(NULL::current_verdicts, by_pair -> pair_key(borrower, source));

COMMENT ON FUNCTION verdict_on IS 'Internal. A pair''s row of current_verdicts, from all of them under their pair_key.';

-- Verdicts are looked up, not joined. The planner cannot estimate how many there are, and a join that
-- expects one reads them all for each pair.
CREATE OR REPLACE VIEW borrowings AS
WITH judged AS MATERIALIZED (SELECT * FROM current_verdicts),
by_pair AS MATERIALIZED (
    SELECT jsonb_object_agg(pair_key(borrower_work, source_work), to_jsonb(judged)) AS verdicts FROM judged
),
found AS NOT MATERIALIZED (
    -- Once however many comparisons keep it, and only while its evidence still fits the texts.
    SELECT p.*, b.id AS borrower_id, s.id AS source_id,
           b.work AS borrower_now, s.work AS source_now,
           b.corpus AS borrower_corpus, s.corpus AS source_corpus, b.year AS borrower_year, s.year AS source_year
    FROM pair p
    JOIN entry b ON b.pk = p.borrower
    JOIN entry s ON s.pk = p.source
    WHERE (greatest(b.revision, s.revision) <= p.revision
           OR p.digest = texts_digest(b.text, s.text) AND b.work <> s.work)
      AND ((SELECT count(*) = 1 FROM comparison) OR NOT EXISTS (
          SELECT FROM pair o
          WHERE (o.borrower, o.source_work) = (p.borrower, p.source_work)
            AND (o.revision, o.score, p.comparison) > (p.revision, p.score, o.comparison)
      ))
),
listed AS NOT MATERIALIZED (
    SELECT p.borrower, p.source, p.score, p.kind, p.direction, p.evidence, p.model, p.first_scan,
           v.verdict, v.reviewer, v.note,
           coalesce(v.citation, CASE WHEN turned.verdict <> 'rejected' THEN turned.citation END) AS citation,
           p.borrower_now AS borrower_work, p.source_now AS source_work, p.borrower_id, p.source_id,
           v.disputed, v.verdicts, v.opinions, v.number, p.source_older,
           p.relation, p.relations, p.reasons, p.third_poem,
           p.borrower_corpus, p.source_corpus, p.borrower_year, p.source_year
    FROM found p
    CROSS JOIN LATERAL (
        SELECT verdict_on((SELECT verdicts FROM by_pair), p.borrower_now, p.source_now) AS own,
               verdict_on((SELECT verdicts FROM by_pair), p.source_now, p.borrower_now) AS other
        OFFSET 0
    ) looked_up
    CROSS JOIN LATERAL (SELECT (own).*) v
    CROSS JOIN LATERAL (SELECT (other).*) turned
    -- Two poems that each find the other are one discovery: the way that is honka, or else the later borrows.
    -- A verdict on one direction settles the other too, unless it only rejects or doubts its own.
    WHERE v.verdict IS NOT NULL OR (p.direction = 'forward' AND coalesce(p.relation, 'honka') = 'honka') OR CASE
        WHEN turned.verdict IS NOT NULL AND p.direction = 'forward' THEN true
        WHEN turned.verdict NOT IN ('rejected', 'unsure') THEN false
        WHEN turned.verdict IS NOT NULL AND p.direction = 'unknown' THEN true
        -- A short cut for the last test. PostgreSQL can answer this one from a hash table when it reads many pairs.
        WHEN NOT EXISTS (SELECT FROM pair o WHERE o.borrower = p.source_work AND o.source_work = p.borrower) THEN true
        ELSE NOT EXISTS (
            SELECT FROM pair o
            WHERE (o.borrower, o.source_work) = (p.source_work, p.borrower)
              AND (relation_precedence(o.relation), coalesce(o.source_older, 0.5), assumed_year(o.borrower), o.score, o.borrower)
                > (relation_precedence(p.relation), coalesce(p.source_older, 0.5), assumed_year(p.borrower), p.score, p.borrower)
        )
    END
    UNION ALL
    SELECT v.borrower_pk, v.source_pk, NULL, 'borrowing',
           direction_of(source_older), NULL, NULL, NULL, v.verdict, v.reviewer, v.note, v.citation, v.borrower_work, v.source_work, b.id, s.id,
           v.disputed, v.verdicts, v.opinions, v.number, source_older, NULL, NULL, NULL, NULL,
           b.corpus, s.corpus, b.year, s.year
    FROM judged v
    CROSS JOIN older_probability(v.source_pk, v.borrower_pk) AS source_older
    JOIN entry b ON b.pk = v.borrower_pk AND b.form <> 'prose'
    JOIN entry s ON s.pk = v.source_pk
    WHERE (
        SELECT true FROM found p
        WHERE p.borrower = ANY(v.borrower_pk || ARRAY(SELECT pk FROM entry WHERE work = v.borrower_work))
          AND p.source_now = v.source_work
        LIMIT 1
    ) IS NULL
)
SELECT l.borrower_id AS borrower, l.source_id AS source, l.score::float8, l.kind, l.direction,
       l.verdict, l.reviewer, l.note, l.citation IS NOT NULL AS known, l.citation,
       coalesce(l.first_scan = (SELECT max(number) FROM scan), false) AND l.citation IS NULL AS new,
       l.first_scan, b.text AS borrower_text, s.text AS source_text,
       ARRAY(SELECT jsonb_array_elements(l.evidence -> 'shared') ->> 'kana') AS shared,
       l.borrower_corpus, l.source_corpus,
       coalesce(ba.poet, b.poet) AS borrower_poet, coalesce(sa.poet, s.poet) AS source_poet,
       coalesce(l.borrower_year, bc.year) AS borrower_year, coalesce(l.source_year, sc.year) AS source_year, l.evidence, l.model,
       l.borrower_work, l.source_work, l.borrower AS borrower_pk, l.source AS source_pk,
       coalesce(l.disputed, false) AS disputed, l.verdicts, l.opinions, l.number AS verdict_number,
       CASE WHEN l.disputed THEN (SELECT avg(borrowing_weight(counted, each, l.kind, l.direction)) FROM unnest(l.verdicts) each)
            ELSE borrowing_weight(counted, l.verdict, l.kind, l.direction) END AS weight,
       l.source_older, coalesce(relation_of(l.verdict), l.relation) AS relation, l.relations,
       CASE WHEN third.pk IS NULL THEN array_remove(l.reasons, 'third_poem') ELSE l.reasons END AS reasons,
       third.id AS third_poem, l.relation AS model_relation,
       CASE WHEN coalesce(l.source_year, sc.year) > coalesce(l.borrower_year, bc.year)
            THEN (SELECT corpus FROM entry WHERE pk = l.source_work) ELSE l.source_corpus END AS counted_corpus
FROM listed l
CROSS JOIN LATERAL (SELECT CASE WHEN l.relation IN ('variant', 'exchange', 'reversed') THEN 0 ELSE l.score END) scored (counted)
LEFT JOIN entry third ON third.pk = l.third_poem
-- Each finds a row. They are outer joins because PostgreSQL leaves those out of a query that does not need them.
LEFT JOIN entry b ON b.pk = l.borrower
LEFT JOIN entry s ON s.pk = l.source
LEFT JOIN corpus bc ON bc.name = l.borrower_corpus
LEFT JOIN corpus sc ON sc.name = l.source_corpus
LEFT JOIN attribution ba ON ba.entry = l.borrower
LEFT JOIN attribution sa ON sa.entry = l.source;

COMMENT ON VIEW borrowings IS 'Each pair of poems that a scan keeps or that has a verdict, once, with copies folded.';
COMMENT ON COLUMN borrowings.borrower IS 'Id of the poem or the verse that borrows. A scan names its earliest copy.';
COMMENT ON COLUMN borrowings.source IS 'Id of its source.';
COMMENT ON COLUMN borrowings.score IS 'The probability of honkadori. Null for a judged pair that no scan keeps.';
COMMENT ON COLUMN borrowings.kind IS 'stock if they share only stock phrases, and otherwise borrowing.';
COMMENT ON COLUMN borrowings.direction IS 'forward if dates show the source to be older, backward if they show it to be later, and otherwise unknown: either may be the borrower.';
COMMENT ON COLUMN borrowings.source_older IS 'The probability, by dates, that the source is the older poem. Null if either is undated.';
COMMENT ON COLUMN borrowings.verdict IS 'The opinion that current_verdicts shows first. Null until it is reviewed.';
COMMENT ON COLUMN borrowings.reviewer IS 'Who gave the verdict.';
COMMENT ON COLUMN borrowings.note IS 'Their note.';
COMMENT ON COLUMN borrowings.known IS 'Whether it was imported as known to scholarship.';
COMMENT ON COLUMN borrowings.citation IS 'Where a known pair is published.';
COMMENT ON COLUMN borrowings.new IS 'Whether the latest scan was the first to find it, and it is not known.';
COMMENT ON COLUMN borrowings.first_scan IS 'The scan that first found it: scan.number.';
COMMENT ON COLUMN borrowings.borrower_text IS 'Text of the borrower.';
COMMENT ON COLUMN borrowings.source_text IS 'Text of the source.';
COMMENT ON COLUMN borrowings.shared IS 'The shared phrases and words, in kana.';
COMMENT ON COLUMN borrowings.borrower_corpus IS 'Corpus of the borrower.';
COMMENT ON COLUMN borrowings.source_corpus IS 'Corpus of the source.';
COMMENT ON COLUMN borrowings.borrower_poet IS 'Poet of the borrower.';
COMMENT ON COLUMN borrowings.source_poet IS 'Poet of the source.';
COMMENT ON COLUMN borrowings.borrower_year IS 'The borrower''s own date, or else its corpus''s.';
COMMENT ON COLUMN borrowings.source_year IS 'The source''s own date, or else its corpus''s.';
COMMENT ON COLUMN borrowings.evidence IS 'The shared words with their offsets (query is the borrower), and Teika''s rules.';
COMMENT ON COLUMN borrowings.model IS 'Version of the model that scored it.';
COMMENT ON COLUMN borrowings.borrower_work IS 'The borrower''s poems.work, which its copies share.';
COMMENT ON COLUMN borrowings.source_work IS 'The same for the source.';
COMMENT ON COLUMN borrowings.borrower_pk IS 'Internal key of the borrower.';
COMMENT ON COLUMN borrowings.source_pk IS 'Internal key of the source.';
COMMENT ON COLUMN borrowings.disputed IS 'Whether two opinions on it differ, leaving aside unsure ones.';
COMMENT ON COLUMN borrowings.verdicts IS 'The verdict of each reviewer or, if there is none, of each commentary.';
COMMENT ON COLUMN borrowings.opinions IS 'Every opinion on it, oldest first. The view opinions has them as rows.';
COMMENT ON COLUMN borrowings.verdict_number IS 'The number of the verdict that is shown.';
COMMENT ON COLUMN borrowings.weight IS 'What it counts for in totals: borrowing_weight, averaged over reviewers who disagree. The score of a variant, an exchange or a reversed pair counts as 0.';
COMMENT ON COLUMN borrowings.relation IS 'honka, reversed, variant, exchange, similar or none: as the verdict has it, or else model_relation.';
COMMENT ON COLUMN borrowings.relations IS 'The model''s probability of each relation, by name.';
COMMENT ON COLUMN borrowings.reasons IS 'Codes for the facts that bear on the relation.';
COMMENT ON COLUMN borrowings.third_poem IS 'Id of an older poem that has the shared words too.';
COMMENT ON COLUMN borrowings.model_relation IS 'The likeliest relation. Null if no scan keeps the pair, or if release 0.1.0 found it and no scan has run since.';
COMMENT ON COLUMN borrowings.counted_corpus IS 'The corpus under which anthology_borrowing counts the source: its own, or its earliest copy''s if its own is later than the borrower.';

CREATE OR REPLACE VIEW quotations AS
WITH judged AS MATERIALIZED (SELECT * FROM current_verdicts),
by_pair AS MATERIALIZED (
    SELECT jsonb_object_agg(pair_key(borrower_work, source_work), to_jsonb(judged)) AS verdicts FROM judged
),
found AS NOT MATERIALIZED (
    SELECT q.*, s.work AS source_now
    FROM quotation q
    JOIN entry p ON p.pk = q.passage
    JOIN entry s ON s.pk = q.source
    WHERE (greatest(p.revision, s.revision) <= q.revision OR q.digest = texts_digest(p.text, s.text))
      AND NOT EXISTS (
          SELECT FROM quotation o
          WHERE (o.passage, o.source_work) = (q.passage, q.source_work)
            AND (o.revision, o.score, q.comparison) > (q.revision, q.score, o.comparison)
      )
),
listed AS NOT MATERIALIZED (
    SELECT q.passage, q.source, q.score, q.evidence, q.model, q.first_scan, v.verdict, v.reviewer, v.note, v.citation,
           v.disputed, v.verdicts, v.opinions, v.number
    FROM found q
    CROSS JOIN LATERAL (SELECT verdict_on((SELECT verdicts FROM by_pair), q.passage, q.source_now) AS own OFFSET 0) looked_up
    CROSS JOIN LATERAL (SELECT (own).*) v
    UNION ALL
    SELECT v.borrower_pk, v.source_pk, NULL, NULL, NULL, NULL, v.verdict, v.reviewer, v.note, v.citation,
           v.disputed, v.verdicts, v.opinions, v.number
    FROM judged v
    WHERE (SELECT true FROM found q WHERE (q.passage, q.source_now) = (v.borrower_pk, v.source_work) LIMIT 1) IS NULL
)
SELECT p.id AS passage, s.id AS source, l.score::float8,
       ARRAY(
           SELECT substr(p.text, span[0]::int + 1, span[1]::int - span[0]::int)
           FROM jsonb_path_query(l.evidence, '$.shared[*].query') AS span
       ) AS words,
       l.verdict, l.reviewer, l.note, l.citation IS NOT NULL AS known, l.citation,
       coalesce(l.first_scan = (SELECT max(number) FROM scan), false) AND l.citation IS NULL AS new,
       l.first_scan, p.text AS passage_text, s.text AS source_text, p.corpus, p.chapter, p.position,
       s.corpus AS source_corpus, s.poet AS source_poet, l.evidence, l.model,
       s.work AS source_work, l.passage AS passage_pk, l.source AS source_pk,
       coalesce(l.disputed, false) AS disputed, l.verdicts, l.opinions, l.number AS verdict_number
FROM listed l
JOIN passages p ON p.pk = l.passage
JOIN poems s ON s.pk = l.source;

COMMENT ON VIEW quotations IS 'Each poem that a passage of prose quotes (引歌), as a scan keeps it or a verdict has it.';
COMMENT ON COLUMN quotations.passage IS 'Id of the passage.';
COMMENT ON COLUMN quotations.source IS 'Id of the poem.';
COMMENT ON COLUMN quotations.score IS 'The probability of a quotation. Null for a judged one that no scan keeps.';
COMMENT ON COLUMN quotations.words IS 'The words that quote, as the passage spells them.';
COMMENT ON COLUMN quotations.verdict IS 'The opinion that current_verdicts shows first. Null until it is reviewed.';
COMMENT ON COLUMN quotations.reviewer IS 'Who gave the verdict.';
COMMENT ON COLUMN quotations.note IS 'Their note.';
COMMENT ON COLUMN quotations.known IS 'Whether it was imported as known to scholarship.';
COMMENT ON COLUMN quotations.citation IS 'Where a known quotation is published.';
COMMENT ON COLUMN quotations.new IS 'Whether the latest scan was the first to find it, and it is not known.';
COMMENT ON COLUMN quotations.first_scan IS 'The scan that first found it: scan.number.';
COMMENT ON COLUMN quotations.passage_text IS 'Text of the passage.';
COMMENT ON COLUMN quotations.source_text IS 'Text of the poem.';
COMMENT ON COLUMN quotations.corpus IS 'Corpus of the passage.';
COMMENT ON COLUMN quotations.chapter IS 'Chapter of the passage.';
COMMENT ON COLUMN quotations.position IS 'Order of the passage within its corpus.';
COMMENT ON COLUMN quotations.source_corpus IS 'Corpus of the poem.';
COMMENT ON COLUMN quotations.source_poet IS 'The poet.';
COMMENT ON COLUMN quotations.evidence IS 'The shared words with their offsets (query is the passage).';
COMMENT ON COLUMN quotations.model IS 'Version of the model that scored it.';
COMMENT ON COLUMN quotations.source_work IS 'The poem''s poems.work, which its copies share.';
COMMENT ON COLUMN quotations.passage_pk IS 'Internal key of the passage.';
COMMENT ON COLUMN quotations.source_pk IS 'Internal key of the poem.';
COMMENT ON COLUMN quotations.disputed IS 'Whether two opinions on it differ, leaving aside unsure ones.';
COMMENT ON COLUMN quotations.verdicts IS 'The verdict of each reviewer or, if there is none, of each commentary.';
COMMENT ON COLUMN quotations.opinions IS 'Every opinion on it, oldest first. The view opinions has them as rows.';
COMMENT ON COLUMN quotations.verdict_number IS 'The number of the verdict that is shown.';
