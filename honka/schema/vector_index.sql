-- name: room_to_build
-- An administrator's own limit on memory stands. One process takes only as much of it as it uses.
SELECT set_config(name, '2000MB', true) FROM pg_settings WHERE name = 'maintenance_work_mem' AND source = 'default';
SET LOCAL max_parallel_maintenance_workers = 0;

-- name: with_workers
SELECT set_config(name, CASE name WHEN 'maintenance_work_mem' THEN least(setting::bigint, %s)::text
                                  WHEN 'min_parallel_table_scan_size' THEN '1MB'
                                  ELSE reset_val END, true)
FROM pg_settings
WHERE name IN ('maintenance_work_mem', 'min_parallel_table_scan_size', 'max_parallel_maintenance_workers');
