-- name: with_id
SELECT pk FROM entry WHERE id = %s;

-- name: titles
SELECT name, title, aliases FROM corpus ORDER BY year, name;

-- name: texts
SELECT e.pk, e.id, e.number, c.title, e.book, poem_section(e.book, e.division),
       CASE WHEN e.poet IS NOT NULL THEN coalesce(a.poet, e.poet) END
FROM entry e
JOIN corpus c ON c.name = e.corpus
LEFT JOIN attribution a ON a.entry = e.pk
WHERE e.pk IN ({pks})
ORDER BY c.year, c.name, e.position

-- name: numbered
SELECT entry_numbered(named, %(number)s) FROM unnest(%(corpora)s::text[]) named

-- name: in_episode
-- Its poems, or its opening if it has none.
SELECT pk FROM entry
WHERE corpus = ANY(%(corpora)s) AND starts_with(book, %(number)s || '段')
ORDER BY form <> 'waka', CASE WHEN form <> 'waka' THEN position END
FETCH FIRST ROW WITH TIES

-- name: is_book
SELECT WHERE section_of(%(word)s) IS NOT NULL
   OR EXISTS (SELECT FROM entry WHERE corpus = ANY(%(corpora)s) AND book IN (%(word)s, rtrim(%(word)s, '巻')));

-- name: word
SELECT book_fits(%(word)s, e),
       EXISTS (SELECT FROM poets_called(%(word)s, e.corpus)),
       EXISTS (
           -- Anthologies may disagree on who made a poem.
           SELECT FROM entry o JOIN attribution a ON a.entry = o.pk
           WHERE o.work = e.work AND (
               name_key(%(word)s) IN (name_key(o.poet), name_key(a.given), name_key(a.poet))
               OR a.poet IN (SELECT poet FROM poets_called(%(word)s, e.corpus))
           )
       )
FROM entry e WHERE pk = %(pk)s;

-- name: volume
SELECT volume_of(e) FROM entry e WHERE pk = %(pk)s;
