-- name: borrowers
SELECT work FROM entry JOIN corpus ON name = corpus
WHERE form = 'waka' AND origin = 'catalogue' AND corpus.year < 1500
GROUP BY work HAVING NOT bool_or(corpus = ANY(%s)) ORDER BY work;

-- name: ids
-- Descending, so that of a poem's lettered versions the first is the last to claim their place.
SELECT id, work FROM entry JOIN corpus ON name = corpus
WHERE form = 'waka' AND origin = 'catalogue' ORDER BY id DESC;
