"""Building an index of vectors within what the server allows."""

import pytest

from honka.schema.vector_index import build_index, list_bytes, lists_for

GRAPH = "CREATE INDEX sample_index ON sample USING hnsw (embedding halfvec_l2_ops) WITH (m = 4)"
MEMORY = "SHOW maintenance_work_mem"


@pytest.fixture
def db(module_db):
    with module_db.transaction(force_rollback=True):
        module_db.execute("CREATE TABLE sample (embedding halfvec(384))")
        module_db.execute(
            "INSERT INTO sample SELECT array_fill(n, ARRAY[384])::halfvec FROM generate_series(1, 2000) n"
        )
        yield module_db


def test_a_build_with_workers_leaves_the_limit_on_memory_as_it_was(db):
    before = db.execute(MEMORY).fetchone()
    build_index(db, GRAPH, 1_000_000, 100 << 20)
    assert db.execute("SELECT to_regclass('sample_index')::text").fetchone() == ("sample_index",)
    assert db.execute(MEMORY).fetchone() == before


def test_one_process_builds_it_where_shared_memory_is_short(db):
    like_a_container = """
        DO $$ BEGIN
            IF current_setting('max_parallel_maintenance_workers') <> '0' THEN RAISE disk_full; END IF;
        END $$;
    """
    build_index(db, like_a_container + GRAPH, 1_000_000, 0)
    assert db.execute("SELECT to_regclass('sample_index')::text").fetchone() == ("sample_index",)


def test_lists_fit_a_low_limit_on_memory(db):
    assert lists_for(db, 1_000_000, 384) == 320
    db.execute("SET LOCAL maintenance_work_mem = '16MB'")
    lists = lists_for(db, 1_000_000, 384)
    assert 100 < lists < 320
    statement = f"CREATE INDEX ON sample USING ivfflat (embedding halfvec_ip_ops) WITH (lists = {lists})"
    build_index(db, statement, 1_000_000, list_bytes(lists, 384))
