-- name: borrowings
SELECT borrower_pk, source_pk, score, kind, direction, evidence, verdict, reviewer, note, citation, new,
       first_scan, model, borrower_work, source_work, source_older, verdict_number, disputed, verdicts, opinions,
       relation, model_relation, relations, reasons, third_poem, weight, borrower_corpus, counted_corpus
FROM borrowings

-- name: quotations
SELECT passage_pk AS borrower_pk, source_pk, score, 'quotation' AS kind, 'unknown' AS direction, evidence,
       verdict, reviewer, note, citation, new, first_scan, model, passage_pk AS borrower_work, source_work,
       NULL::float8 AS source_older, verdict_number, disputed, verdicts, opinions,
       NULL AS model_relation, NULL::jsonb AS relations, NULL::text[] AS reasons, NULL AS third_poem,
       NULL::float8 AS weight, NULL AS borrower_corpus, NULL AS counted_corpus
FROM quotations

-- name: list
SELECT borrower_pk, source_pk, weight, score, kind, direction, evidence, opinions, model_relation, relations, reasons, third_poem,
       verdict, reviewer, note, citation, new, first_scan, model, verdict_number, disputed, source_older
FROM ({view}) listed
WHERE {conditions}
ORDER BY {order} DESC NULLS LAST, borrower_pk, source_pk
LIMIT %(limit)s OFFSET %(offset)s

-- name: count
SELECT count(*) FROM ({view}) listed WHERE {conditions}

-- name: weight
SELECT coalesce(sum(weight), 0) FROM ({view}) listed WHERE {conditions}

-- name: copies
SELECT array_agg(pk) FROM (
    SELECT unnest(%(pks)s::integer[]) AS pk
    UNION
    SELECT o.pk FROM entry e JOIN entry o USING (work) WHERE e.pk = ANY(%(pks)s::integer[])
) copies

-- name: in_corpora
{side}_work IN (SELECT work FROM entry WHERE corpus = ANY(%({name})s))

-- name: pks_in_corpora
SELECT array_agg(pk) FROM entry
WHERE corpus = ANY(%(corpora)s) OR %(copies)s AND work IN (SELECT work FROM entry WHERE corpus = ANY(%(corpora)s));

-- name: counted_in
{side} = ANY(%({name})s)

-- name: by_poet
SELECT ARRAY(SELECT poems_by(%s))

-- name: by_exact_poet
SELECT ARRAY(SELECT entry FROM attribution WHERE poet = %s)

-- name: in_book
{side}_work = ANY(%({name})s::integer[])

-- name: works_in_book
SELECT array_agg(DISTINCT work), section_of(%(book)s) FROM entry WHERE pk IN (SELECT poems_in_book(%(book)s));

-- name: verdict_of_reviewer
-- The parameter is the reviewer or the commentary, and then the verdicts.
(
    SELECT each ->> 'verdict' FROM jsonb_array_elements(opinions) each
    WHERE coalesce(each ->> 'citation', each ->> 'reviewer') = (%(reviewer)s::text[])[1] LIMIT 1
)

-- name: judged_borrowers
SELECT ARRAY(SELECT pk FROM entry WHERE work = ANY(ARRAY(SELECT borrower_work FROM verdicts WHERE undone_at IS NULL)));

-- name: judged_or_related
score IS NULL OR borrower_pk = ANY(%({name})b::integer[])
OR coalesce(model_relation, 'honka') = ANY(ARRAY{relations}::text[])

-- name: unassessed
SELECT FROM pair WHERE relation IS NULL LIMIT 1;
