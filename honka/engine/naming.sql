-- name: named
-- Each of these names that is a poet's or an anthology's.
SELECT n.key, min(p.name), NULL
FROM poet_name n JOIN poet p ON p.name = n.poet
WHERE n.key = ANY(%(names)b::text[]) AND n.corpus = '' AND p.kind = 'person'
  -- A lady is known by an office or a province, such as 右近 or 伊勢, and prose mostly means another by that.
  AND (n.key <> p.name OR length(n.key) > 3 OR p.name || '法師' = ANY(p.other_names))
GROUP BY n.key HAVING count(*) = 1
UNION ALL
SELECT stem, NULL, name
FROM corpus, regexp_replace(title, '(和歌)?集$', '') AS stem
WHERE stem <> title AND stem = ANY(%(names)b::text[])
ORDER BY 1, 2, 3;
