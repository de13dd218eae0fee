-- name: renumbered_pairs
-- Pairs of ids under which a verdict was given, and that no longer name both of its poems.
SELECT v.borrower, v.source, now.borrower, now.source
FROM verdict v JOIN verdicts now USING (number)
WHERE (v.borrower, v.source) <> (now.borrower, now.source)
  AND NOT EXISTS (SELECT FROM verdicts other WHERE (other.borrower, other.source) = (v.borrower, v.source));

-- name: with_text
SELECT id FROM entry WHERE corpus = %s AND text = %s ORDER BY position LIMIT 1;
