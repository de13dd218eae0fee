-- name: variants
SELECT line, text, kana, witness FROM variant WHERE entry = %s ORDER BY position;

-- name: neighbours
SELECT (SELECT id FROM entry WHERE corpus = e.corpus AND position < e.position ORDER BY position DESC LIMIT 1),
       (SELECT id FROM entry WHERE corpus = e.corpus AND position > e.position ORDER BY position LIMIT 1)
FROM entry e
WHERE pk = %s;

-- name: pks
SELECT pk FROM entry WHERE id = ANY(%s::text[]);
