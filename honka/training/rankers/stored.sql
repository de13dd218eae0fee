-- name: store
INSERT INTO trained_model (method, labels, options, arrays, facts)
VALUES (%(method)s, %(labels)s, %(options)s, %(arrays)s, %(facts)s)
ON CONFLICT (method) DO UPDATE
SET (labels, options, trained_at, arrays, facts, failed_for)
  = (excluded.labels, excluded.options, excluded.trained_at, excluded.arrays, excluded.facts, NULL);

-- name: given
SELECT labels, options, trained_at FROM trained_model WHERE method = %s;

-- name: refitted
-- Nothing changes if the user has trained or reset the model meanwhile.
UPDATE trained_model SET (arrays, facts, failed_for) = (%(arrays)s, %(facts)s, NULL)
WHERE method = %(method)s AND trained_at = %(trained_at)s;

-- name: ids
SELECT DISTINCT ON (text) text, id FROM entry WHERE form = 'waka' AND text = ANY(%s) ORDER BY text, pk;
