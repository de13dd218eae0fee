-- name: floors
SELECT s.entry, s.year, s.floor
FROM scanned s JOIN entry e ON e.pk = s.entry
WHERE s.comparison = %(comparison)s AND e.form = 'waka';

-- name: stanzas
-- Every stanza, its poem, and whether that is a new or changed source.
SELECT coalesce(array_agg(s.pk), '{}'), coalesce(array_agg(s.entry), '{}'),
       coalesce(array_agg(e.revision > %(since)s AND (%(sources)s::text[] = '{}' OR e.corpus = ANY(%(sources)s))), '{}')
FROM stanza s JOIN entry e ON e.pk = s.entry;
