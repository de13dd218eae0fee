-- name: dated_poets
-- A poet taken from a copy gives way to a name that honka knows, since each copy keeps its own.
SELECT poem.pk, (named.in_file = p.name) IS TRUE
FROM unnest(%(pks)s::integer[], %(in_source)s::text[], %(in_file)s::text[]) AS poem (pk, in_source, in_file)
CROSS JOIN LATERAL (SELECT poet_named(poem.in_file, %(corpus)s) AS in_file OFFSET 0) named
JOIN attribution a ON a.entry = poem.pk
JOIN poet p ON p.name = CASE
    WHEN poem.in_source = a.given OR (poem.in_source IS NULL AND named.in_file IS NULL) THEN a.poet
    ELSE poet_named(poem.in_source, %(corpus)s)
END
WHERE p.born IS NOT NULL;
