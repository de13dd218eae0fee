-- name: tanka
SELECT id, work, kana, line_ends FROM entry
WHERE form = 'waka' AND cardinality(line_ends) = 5 AND corpus = ANY(coalesce(%s, ARRAY[corpus]))
ORDER BY id;
