-- name: variants
SELECT line, text, kana, witness FROM variant WHERE entry = %s ORDER BY position;

-- name: neighbours
SELECT (SELECT id FROM entry WHERE corpus = e.corpus AND position < e.position ORDER BY position DESC LIMIT 1),
       (SELECT id FROM entry WHERE corpus = e.corpus AND position > e.position ORDER BY position LIMIT 1)
FROM entry e
WHERE pk = %s;

-- name: replies
-- A reply that is inferred is the next waka, so only that and those that are given need be tried.
SELECT o.id
FROM entry e
JOIN entry o ON o.corpus = e.corpus AND o.form = 'waka'
WHERE e.pk = %s
  AND CASE WHEN o.reply_to = e.number OR o.position - e.position BETWEEN 1 AND 10 THEN poem_answered(o) = e.id END
ORDER BY o.position;

-- name: pks
SELECT pk FROM entry WHERE id = ANY(%s::text[]);
