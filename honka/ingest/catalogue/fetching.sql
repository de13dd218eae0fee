-- name: up_to_date
-- The fingerprint ends in the number of texts, so that a fetch restores any that were deleted by SQL.
SELECT texts
FROM corpus, LATERAL (SELECT count(*) AS texts FROM entry WHERE corpus = name) counted
WHERE name = %(name)s AND fingerprint = %(fingerprint)s || ' ' || texts;

-- name: mark_loaded
UPDATE corpus SET fingerprint = %(fingerprint)s || ' ' || (SELECT count(*) FROM entry WHERE corpus = name)
WHERE name = %(name)s;
