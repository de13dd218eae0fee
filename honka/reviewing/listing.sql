-- name: borrowings
SELECT borrower_pk, source_pk, score, kind, direction, evidence, verdict, reviewer, note, citation, new,
       first_scan, model, borrower_work, source_work, source_older, verdict_number, disputed, verdicts, opinions
FROM borrowings

-- name: quotations
SELECT passage_pk AS borrower_pk, source_pk, score, 'quotation' AS kind, 'unknown' AS direction, evidence,
       verdict, reviewer, note, citation, new, first_scan, model, passage_pk AS borrower_work, source_work,
       NULL::float8 AS source_older, verdict_number, disputed, verdicts, opinions
FROM quotations

-- name: list
SELECT borrower_pk, source_pk, score, kind, direction, evidence, opinions, verdict, reviewer, note, citation, new,
       first_scan, model, verdict_number, disputed, source_older
FROM ({view}) listed
WHERE {conditions}
ORDER BY score DESC NULLS LAST, borrower_pk, source_pk
LIMIT %(limit)s OFFSET %(offset)s

-- name: count
SELECT count(*) FROM ({view}) listed WHERE {conditions}

-- name: copies
SELECT array_agg(pk) FROM (
    SELECT unnest(%(pks)s::integer[]) AS pk
    UNION
    SELECT o.pk FROM entry e JOIN entry o USING (work) WHERE e.pk = ANY(%(pks)s::integer[])
) copies

-- name: in_corpora
{side}_work IN (SELECT work FROM entry WHERE corpus = ANY(%({name})s))

-- name: by_poet
{side}_pk IN (SELECT poems_by(%({name})s))

-- name: by_reviewer
-- The parameter is the reviewer or the commentary, and then the verdicts.
coalesce((
    SELECT each ->> 'verdict' FROM jsonb_array_elements(opinions) each
    WHERE coalesce(each ->> 'citation', each ->> 'reviewer') = (%({name})s::text[])[1] LIMIT 1
), 'none') = ANY((%({name})s::text[])[2:])
