-- Totals of borrowings, by source, by corpus and by poet.

CREATE OR REPLACE VIEW most_borrowed AS
SELECT p.id, p.corpus, p.poet, p.text, totals.pairs, totals.expected, totals.confirmed
FROM (
    SELECT mode() WITHIN GROUP (ORDER BY source_pk) AS pk, count(*) AS pairs, round(sum(weight)::numeric, 2)::float8 AS expected,
           count(*) FILTER (WHERE 'honka' = ANY(verdicts)) AS confirmed
    FROM borrowings
    WHERE weight > 0
    GROUP BY source_work
) totals
JOIN poems p USING (pk)
ORDER BY totals.expected DESC, p.id;

COMMENT ON VIEW most_borrowed IS 'Poems by how often they are a source, each once with its copies.';
COMMENT ON COLUMN most_borrowed.id IS 'Id of the poem.';
COMMENT ON COLUMN most_borrowed.corpus IS 'Its corpus.';
COMMENT ON COLUMN most_borrowed.poet IS 'Its poet.';
COMMENT ON COLUMN most_borrowed.text IS 'Its text.';
COMMENT ON COLUMN most_borrowed.pairs IS 'How many poems may borrow from it, however unlikely.';
COMMENT ON COLUMN most_borrowed.expected IS 'How many are expected to: the sum of borrowings.weight.';
COMMENT ON COLUMN most_borrowed.confirmed IS 'How many have the verdict honka.';

CREATE OR REPLACE VIEW borrowed_by_corpus AS
SELECT totals.borrower_corpus, p.id, p.corpus, p.poet, p.text, totals.pairs, totals.expected, totals.confirmed
FROM (
    SELECT borrower_corpus, mode() WITHIN GROUP (ORDER BY source_pk) AS pk, count(*) AS pairs,
           round(sum(weight)::numeric, 2)::float8 AS expected, count(*) FILTER (WHERE 'honka' = ANY(verdicts)) AS confirmed
    FROM borrowings
    WHERE weight > 0
    GROUP BY borrower_corpus, source_work
) totals
JOIN poems p USING (pk)
ORDER BY totals.borrower_corpus, totals.expected DESC, p.id;

COMMENT ON VIEW borrowed_by_corpus IS 'most_borrowed for each corpus of borrowers, whether of waka, haiku or renga.';
COMMENT ON COLUMN borrowed_by_corpus.borrower_corpus IS 'The corpus that borrows.';
COMMENT ON COLUMN borrowed_by_corpus.id IS 'Id of the source.';
COMMENT ON COLUMN borrowed_by_corpus.corpus IS 'Its corpus.';
COMMENT ON COLUMN borrowed_by_corpus.poet IS 'Its poet.';
COMMENT ON COLUMN borrowed_by_corpus.text IS 'Its text.';
COMMENT ON COLUMN borrowed_by_corpus.pairs IS 'How many texts of that corpus may borrow from it, however unlikely.';
COMMENT ON COLUMN borrowed_by_corpus.expected IS 'How many are expected to: the sum of borrowings.weight.';
COMMENT ON COLUMN borrowed_by_corpus.confirmed IS 'How many have the verdict honka.';

CREATE OR REPLACE VIEW anthology_borrowing AS
SELECT borrower_corpus, counted_corpus AS source_corpus,
       count(*) AS pairs, round(sum(weight)::numeric, 2)::float8 AS expected,
       count(*) FILTER (WHERE 'honka' = ANY(verdicts)) AS confirmed, count(*) FILTER (WHERE direction = 'forward') AS dated
FROM borrowings
WHERE weight > 0
GROUP BY 1, 2;

COMMENT ON VIEW anthology_borrowing IS 'How much each corpus borrows from each other.';
COMMENT ON COLUMN anthology_borrowing.borrower_corpus IS 'The corpus that borrows.';
COMMENT ON COLUMN anthology_borrowing.source_corpus IS 'The corpus of the sources. One that is later than its borrower counts for its earliest copy''s.';
COMMENT ON COLUMN anthology_borrowing.pairs IS 'How many pairs may be borrowings, however unlikely.';
COMMENT ON COLUMN anthology_borrowing.expected IS 'How many are expected to be: the sum of borrowings.weight.';
COMMENT ON COLUMN anthology_borrowing.confirmed IS 'How many have the verdict honka.';
COMMENT ON COLUMN anthology_borrowing.dated IS 'For how many dates support the direction.';

CREATE OR REPLACE VIEW poet_borrowing AS
SELECT borrower_poet, source_poet, count(*) AS pairs, round(sum(weight)::numeric, 2)::float8 AS expected,
       count(*) FILTER (WHERE 'honka' = ANY(verdicts)) AS confirmed, count(*) FILTER (WHERE direction = 'forward') AS dated
FROM borrowings
WHERE weight > 0 AND borrower_poet IS NOT NULL AND source_poet IS NOT NULL
GROUP BY borrower_poet, source_poet;

COMMENT ON VIEW poet_borrowing IS 'How much each poet borrows from each other, by their standard names.';
COMMENT ON COLUMN poet_borrowing.borrower_poet IS 'The poet who borrows.';
COMMENT ON COLUMN poet_borrowing.source_poet IS 'The poet of the sources.';
COMMENT ON COLUMN poet_borrowing.pairs IS 'How many pairs may be borrowings, however unlikely.';
COMMENT ON COLUMN poet_borrowing.expected IS 'How many are expected to be: the sum of borrowings.weight.';
COMMENT ON COLUMN poet_borrowing.confirmed IS 'How many have the verdict honka.';
COMMENT ON COLUMN poet_borrowing.dated IS 'For how many dates support the direction.';
