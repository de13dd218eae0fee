-- name: entries
-- A row that was added by SQL has no provenance.
SELECT e.pk, e.number, e.position, e.revision,
       e.form, e.text, e.kana, e.key, e.kana_given, e.starts, e.ends, e.line_ends,
       coalesce(p.file, ''), coalesce(p.numbered_here, false), coalesce(p.text_digest, ''), p.kana_digest,
       p.marked_up, coalesce(e.extra, '{}'),
       e.poet, e.book, e.year, e.date, e.headnote, e.original, e.translation, e.kigo, e.season,
       e.division, e.reply_to, e.text_status
FROM entry e
LEFT JOIN provenance p ON p.entry = e.pk
WHERE e.corpus = %s
ORDER BY e.position, e.pk;

-- name: variants
SELECT v.entry, v.line, v.text, v.kana, v.key, v.witness
FROM variant v
JOIN entry e ON e.pk = v.entry
WHERE e.corpus = %s
ORDER BY v.entry, v.position;

-- name: filled
SELECT entry, field, value, in_source, overruled, number FROM filled_detail
WHERE entry IN (SELECT pk FROM entry WHERE corpus = %(corpus)s UNION ALL SELECT pk FROM removed_text WHERE corpus = %(corpus)s);
