-- name: texts
SELECT pk FROM entry JOIN corpus ON name = corpus
WHERE origin = 'catalogue' AND form = %s AND key <> '' AND (corpus = ANY(%s) OR corpus.year < 1500)
ORDER BY pk;
