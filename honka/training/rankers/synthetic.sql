-- name: some_tanka
SELECT work, kana, line_ends FROM entry
WHERE form = 'waka' AND cardinality(line_ends) = 5 AND corpus = ANY(coalesce(%s, ARRAY[corpus]))
ORDER BY md5(id || %s) LIMIT %s;
