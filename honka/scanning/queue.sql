-- name: installed
SELECT obj_description(to_regnamespace('honka_queue'), 'pg_namespace');

-- name: make_schema
DROP SCHEMA IF EXISTS honka_queue CASCADE;
CREATE SCHEMA honka_queue;
SET LOCAL search_path = honka_queue;

-- name: unqueued
SELECT pk FROM scan_batch
EXCEPT
SELECT (args ->> 'batch')::bigint FROM honka_queue.procrastinate_jobs WHERE task_name = %s
ORDER BY pk;
