-- The texts, as staff read them.

CREATE OR REPLACE VIEW poems AS
SELECT e.id, e.corpus, c.title AS anthology, e.number, e.text, e.kana, e.key,
       coalesce(a.poet, e.poet) AS poet,
       coalesce(e.year, c.year) AS year, e.book, e.headnote, e.translation, e.original, e.position,
       e.work, e.pk, coalesce(e.poet, a.given) AS poet_as_given, a.earliest, a.latest, a.dated_by,
       poem_section(e.book, e.division) AS section, theme_of(poem_section(e.book, e.division)) AS theme,
       poem_answered(e) AS reply_to, voiced_text(e.text, e.kana, e.starts, e.ends) AS voiced,
       NOT e.kana_given AS voicing_inferred, e.text_status, e.extra,
       citation_of(
           c.title, e.book, poem_section(e.book, e.division), e.number,
           CASE WHEN e.poet IS NOT NULL THEN coalesce(a.poet, e.poet) END
       ) AS citation
FROM entry e
JOIN corpus c ON c.name = e.corpus
LEFT JOIN attribution a ON a.entry = e.pk
WHERE e.form = 'waka';

COMMENT ON VIEW poems IS 'One row for each waka in each corpus that holds it.';
COMMENT ON COLUMN poems.id IS 'corpus:number, such as kokin:49.';
COMMENT ON COLUMN poems.corpus IS 'Short name of its corpus.';
COMMENT ON COLUMN poems.anthology IS 'Title of its corpus.';
COMMENT ON COLUMN poems.number IS 'The source''s own number. It is text, so sort by position.';
COMMENT ON COLUMN poems.text IS 'The poem as its source spells it.';
COMMENT ON COLUMN poems.kana IS 'Reading in historical hiragana.';
COMMENT ON COLUMN poems.key IS 'Kana key: the reading without voicing. Compare it with kana_key(…).';
COMMENT ON COLUMN poems.poet IS 'The poet''s standard name, or the name as given if honka does not know it. よみ人しらず if anonymous, and null if not recorded.';
COMMENT ON COLUMN poems.year IS 'Its own date, or else its corpus''s, which is only an upper bound.';
COMMENT ON COLUMN poems.book IS 'The book (部立) or chapter.';
COMMENT ON COLUMN poems.headnote IS 'The headnote (詞書).';
COMMENT ON COLUMN poems.translation IS 'A translation into modern Japanese.';
COMMENT ON COLUMN poems.original IS 'The text in its original script, such as man''yōgana.';
COMMENT ON COLUMN poems.position IS 'Order within the corpus.';
COMMENT ON COLUMN poems.work IS 'The same for a poem and its copies: count(DISTINCT work) counts each once.';
COMMENT ON COLUMN poems.pk IS 'Internal key, for joins with the tables.';
COMMENT ON COLUMN poems.poet_as_given IS 'The poet, as this corpus gives it or else as the earliest copy that names one.';
COMMENT ON COLUMN poems.earliest IS 'The first year in which it can have been made. Null if it is only known to precede latest.';
COMMENT ON COLUMN poems.latest IS 'The last year in which it can have been made, by all of its copies.';
COMMENT ON COLUMN poems.dated_by IS 'What those two rest on: its own date, its poet, a late ascription to a Man''yō poet, or the anthology or corpus in which it is first found.';
COMMENT ON COLUMN poems.section IS 'Its 部立 in one form for all anthologies: 春上 for 春歌上 too.';
COMMENT ON COLUMN poems.theme IS
    'spring, summer, autumn, winter, love, celebration, parting, travel, lament, religion or miscellany.';
COMMENT ON COLUMN poems.reply_to IS 'Id of the poem that it answers.';
COMMENT ON COLUMN poems.voiced IS 'Its text with voicing marks, for reading and quoting.';
COMMENT ON COLUMN poems.voicing_inferred IS 'True if honka worked out its reading, and so the marks in voiced.';
COMMENT ON COLUMN poems.text_status IS
    'If its source lacks words: mended from another edition (variants has the source''s text), or incomplete.';
COMMENT ON COLUMN poems.extra IS 'The columns of your file that honka does not know: extra ->> ''歌題''.';
COMMENT ON COLUMN poems.citation IS 'As an article cites it: 古今集・恋四・六八九・よみ人しらず. poem_id() reads it back.';

CREATE OR REPLACE VIEW passages AS
SELECT e.id, e.corpus, c.title, e.number, e.text, e.kana, e.key, e.book AS chapter,
       coalesce(e.year, c.year) AS year, e.position, e.pk, e.extra
FROM entry e
JOIN corpus c ON c.name = e.corpus
WHERE e.form = 'prose';

COMMENT ON VIEW passages IS 'One row for each passage of prose.';
COMMENT ON COLUMN passages.id IS 'corpus:number.';
COMMENT ON COLUMN passages.corpus IS 'Short name of its corpus.';
COMMENT ON COLUMN passages.title IS 'Title of its corpus.';
COMMENT ON COLUMN passages.number IS 'The source''s own number. It is text, so sort by position.';
COMMENT ON COLUMN passages.text IS 'The passage as its source spells it.';
COMMENT ON COLUMN passages.kana IS 'Reading in historical hiragana.';
COMMENT ON COLUMN passages.key IS 'Kana key: the reading without voicing.';
COMMENT ON COLUMN passages.chapter IS 'The chapter or section.';
COMMENT ON COLUMN passages.year IS 'Its own date, or else its corpus''s.';
COMMENT ON COLUMN passages.position IS 'Order within the corpus.';
COMMENT ON COLUMN passages.pk IS 'Internal key, for joins with the tables.';
COMMENT ON COLUMN passages.extra IS 'The columns of your file that honka does not know.';

CREATE OR REPLACE VIEW lines AS
SELECT e.id AS poem, e.corpus, el.position,
       substr(e.text, e.starts[span.first] + 1, greatest(e.ends[span.last] - e.starts[span.first], 0)) AS text,
       substr(e.kana, span.first, span.last - span.first + 1) AS kana, l.key
FROM entry_line el
JOIN entry e ON e.pk = el.entry
JOIN line l ON l.pk = el.line
CROSS JOIN LATERAL (
    SELECT coalesce(e.line_ends[el.position - 1], 0) + 1 AS first, e.line_ends[el.position] AS last
) span;

COMMENT ON VIEW lines IS 'One row for each line (句) of each waka.';
COMMENT ON COLUMN lines.poem IS 'Id of the poem.';
COMMENT ON COLUMN lines.corpus IS 'Short name of its corpus.';
COMMENT ON COLUMN lines.position IS 'Place in the poem, from 1.';
COMMENT ON COLUMN lines.text IS 'The line as this poem spells it.';
COMMENT ON COLUMN lines.kana IS 'Its reading.';
COMMENT ON COLUMN lines.key IS 'Its kana key, which is indexed: WHERE key = kana_key(''あしびきの'').';

CREATE OR REPLACE VIEW copies AS
SELECT e.id AS poem, o.id AS copy, e.corpus, o.corpus AS copy_corpus, e.text, o.text AS copy_text,
       e.key <> o.key AS differs
FROM entry e
JOIN entry o ON o.work = e.work AND o.pk <> e.pk;

COMMENT ON VIEW copies IS 'The same poem in two places. Each pair stands twice, once from each side.';
COMMENT ON COLUMN copies.poem IS 'Id of the poem.';
COMMENT ON COLUMN copies.copy IS 'Id of its copy.';
COMMENT ON COLUMN copies.corpus IS 'Corpus of the poem.';
COMMENT ON COLUMN copies.copy_corpus IS 'Corpus of the copy.';
COMMENT ON COLUMN copies.text IS 'Text of the poem.';
COMMENT ON COLUMN copies.copy_text IS 'Text of the copy.';
COMMENT ON COLUMN copies.differs IS 'Whether their kana keys differ, and not only their spelling.';

CREATE OR REPLACE VIEW variants AS
SELECT e.id AS poem, e.corpus, e.text AS poem_text, v.line, v.text, v.kana, v.witness
FROM variant v
JOIN entry e ON e.pk = v.entry;

COMMENT ON VIEW variants IS 'Readings that another manuscript or edition has.';
COMMENT ON COLUMN variants.poem IS 'Id of the poem.';
COMMENT ON COLUMN variants.corpus IS 'Short name of its corpus.';
COMMENT ON COLUMN variants.poem_text IS 'The main text.';
COMMENT ON COLUMN variants.line IS 'The line that it replaces, from 1. Null for the whole poem.';
COMMENT ON COLUMN variants.text IS 'The variant as written.';
COMMENT ON COLUMN variants.kana IS 'Its reading.';
COMMENT ON COLUMN variants.witness IS 'The manuscript or edition, if named.';

CREATE OR REPLACE VIEW corpora AS
SELECT c.name, c.title, c.year, held.poems, held.haiku, held.passages, c.edition, c.licence, c.credit, c.origin
FROM corpus c
CROSS JOIN LATERAL (
    SELECT count(*) FILTER (WHERE form = 'waka') AS poems, count(*) FILTER (WHERE form = 'haiku') AS haiku,
           count(*) FILTER (WHERE form = 'prose') AS passages
    FROM entry WHERE corpus = c.name
) held;

COMMENT ON VIEW corpora IS 'What is loaded, with counts, licence and credit.';
COMMENT ON COLUMN corpora.name IS 'Short name, and the first half of its ids.';
COMMENT ON COLUMN corpora.title IS 'Title as shown.';
COMMENT ON COLUMN corpora.year IS 'Year of compilation.';
COMMENT ON COLUMN corpora.poems IS 'How many waka it holds.';
COMMENT ON COLUMN corpora.haiku IS 'How many haiku it holds.';
COMMENT ON COLUMN corpora.passages IS 'How many passages of prose it holds.';
COMMENT ON COLUMN corpora.edition IS 'The edition and its numbering.';
COMMENT ON COLUMN corpora.licence IS 'Terms of use of the text.';
COMMENT ON COLUMN corpora.credit IS 'Whom to cite for the text.';
COMMENT ON COLUMN corpora.origin IS 'catalogue (honka fetch), starter (shipped, model-transcribed) or user.';
