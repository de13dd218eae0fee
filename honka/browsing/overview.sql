-- name: flows
SELECT borrower_corpus, source_corpus, expected, confirmed FROM anthology_borrowing;

-- name: most_borrowed
SELECT id, poet, text, expected, confirmed FROM most_borrowed LIMIT %s;

-- name: any_scan
SELECT FROM scan LIMIT 1;
