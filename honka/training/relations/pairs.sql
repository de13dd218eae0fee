-- name: free_labels
SELECT id, reply_to, 'exchange' FROM poems WHERE reply_to IS NOT NULL AND corpus = ANY(%(corpora)s)
UNION ALL
SELECT id, regexp_replace(id, '.$', 'a'), 'variant' FROM entry
WHERE corpus = 'manyo' AND number ~ '[b-z]$'
ORDER BY 1;
