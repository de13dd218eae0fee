-- name: heian_passages
SELECT pk FROM entry JOIN corpus ON name = corpus
WHERE form = 'prose' AND key <> '' AND origin = 'catalogue' AND corpus.year < 1100
ORDER BY corpus, position;
