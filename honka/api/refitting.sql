-- name: stored
SELECT method, facts ->> 'fitted_for', failed_for, (SELECT value FROM state WHERE name = 'revision')
FROM trained_model WHERE method IN (%s, %s);

-- name: may_write
SELECT WHERE has_table_privilege('trained_model', 'UPDATE') AND NOT current_setting('transaction_read_only')::boolean;

-- name: failed
UPDATE trained_model SET failed_for = %s WHERE method = %s;
