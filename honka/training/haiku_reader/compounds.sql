-- name: words
-- From JMdict, as the package jamdict-data stores it in SQLite. A loan word has no spelling in kanji.
SELECT coalesce(k.text, r.text), r.text,
       r.id IN (SELECT kid FROM KNP) AND (k.id IS NULL OR k.id IN (SELECT kid FROM KJP))
FROM Kana r
LEFT JOIN Kanji k ON k.idseq = r.idseq AND NOT r.nokanji
WHERE r.id NOT IN (SELECT kid FROM KNI)
  AND (r.id NOT IN (SELECT kid FROM KNR) OR (r.id, k.text) IN (SELECT kid, text FROM KNR))
  AND r.idseq IN (
      SELECT idseq FROM Sense
      WHERE id IN (SELECT sid FROM pos WHERE text LIKE 'noun%' OR text LIKE 'adjectival%' OR text LIKE 'adverb%')
        AND id NOT IN (SELECT sid FROM misc WHERE text LIKE '%slang' OR text LIKE 'vulgar%' OR text LIKE 'obscure%')
  )
ORDER BY r.id;

-- name: chinese_readings
SELECT literal, value FROM character c JOIN rm_group g ON g.cid = c.id JOIN reading r ON r.gid = g.id
WHERE r_type = 'ja_on';
