-- name: stamp
SELECT coalesce(md5(string_agg(corpus::text, '' ORDER BY name)), '') FROM corpus;

-- name: onward
SELECT pk, id, length(text) FROM entry
WHERE corpus = %(corpus)s AND position >= coalesce((SELECT position FROM entry WHERE pk = %(pk)s), 0)
ORDER BY position
LIMIT %(size)s + 1;

-- name: before
SELECT pk, id, length(text) FROM entry
WHERE corpus = %(corpus)s AND position < (SELECT position FROM entry WHERE pk = %(pk)s)
ORDER BY position DESC
LIMIT %(size)s;

-- name: chapters
SELECT book, id
FROM (
    SELECT DISTINCT ON (book) book, id, position FROM entry
    WHERE corpus = %(corpus)s AND book IS NOT NULL
    ORDER BY book, position
) firsts
ORDER BY position
LIMIT 1000;
