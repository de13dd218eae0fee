"""Behind a real PgBouncer, whose sessions pass from client to client."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

import honka
from honka.schema import address
from honka.schema.connection import close_idle, connect
from honka.schema.opening import is_pooled

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER or sys.platform != "linux", reason="needs pgbouncer and Linux")

SESSIONS = 3
SETTINGS = "SELECT current_setting('jit'), current_setting('hnsw.iterative_scan', true)"
LEFT_BEHIND = """
    SELECT 'lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
    UNION ALL SELECT statement FROM pg_prepared_statements
    UNION ALL SELECT name FROM pg_cursors
    UNION ALL SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()
    UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT name FROM pg_settings WHERE source = 'session'
        AND name NOT IN ('application_name', 'client_encoding', 'transaction_isolation',
                         'transaction_read_only', 'transaction_deferrable')
"""


@pytest.fixture
def pooler(databases, monkeypatch, open_folder, wait_until):
    """Put PgBouncer before the database that HONKA_DATABASE_URL names."""
    with ExitStack() as stack:

        def start(mode="transaction", extra=""):
            # Like the server, it starts in the data folder, whose parents may be closed to it.
            direct = address.parameters(address.url()) | {"host": "/proc/self/cwd"}
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            (open_folder / "pgbouncer.ini").write_text(
                f"[databases]\npooled = {' '.join(f'{name}={value}' for name, value in direct.items())}\n"
                f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
                f"auth_type = any\npool_mode = {mode}\ndefault_pool_size = {SESSIONS}\n"
                f"server_round_robin = 1\n{extra}\n"
            )
            # Only the server's own account may use its socket, and PgBouncer will not run as root.
            data = databases.paths.data
            command = [PGBOUNCER, "--quiet", open_folder / "pgbouncer.ini"]
            process = subprocess.Popen(command, cwd=data, user=data.stat().st_uid)
            stack.callback(stack.enter_context(process).kill)
            url = f"postgresql://honka@127.0.0.1:{port}/pooled"
            wait_until(lambda: psycopg.pq.PGconn.ping(url.encode()) == psycopg.pq.Ping.OK)
            monkeypatch.setenv("HONKA_DATABASE_URL", url)
            assert left_behind() == []

        yield start
        close_idle()


def left_behind():
    """What the pool's sessions hold. Clients in open transactions are each given another one."""
    close_idle()
    with ExitStack() as stack:
        clients = [stack.enter_context(psycopg.connect(address.url())) for _ in range(SESSIONS)]
        return [found for client in clients for (found,) in client.execute(LEFT_BEHIND)]


def test_a_direct_connection_keeps_its_settings_and_prepares(db):
    assert not is_pooled(db)
    assert db.cursor().execute(SETTINGS).fetchall() == [("off", "strict_order")]
    for _ in range(10):
        db.execute("SELECT count(*) FROM entry")
    assert db.execute("SELECT FROM pg_prepared_statements WHERE statement LIKE '%FROM entry'").rowcount


def test_every_statement_has_the_settings_and_no_session_keeps_them(db, databases, pooler):
    for setting in ("jit = on", "hnsw.iterative_scan = off"):
        databases.execute(f"ALTER DATABASE {db.info.dbname} SET {setting}")
    pooler()
    with connect() as pooled:
        for _ in range(4 * SESSIONS):
            assert pooled.execute(SETTINGS).fetchall() == [("off", "strict_order")]
        with pooled.transaction():
            assert pooled.execute(SETTINGS).fetchall() == [("off", "strict_order")]
    assert honka.sql("SHOW hnsw.iterative_scan") == [{"hnsw.iterative_scan": "strict_order"}]
    assert left_behind() == []


def test_an_upgrade_leaves_nothing_behind(blank, pooler):
    pooler()
    assert honka.start_database().up_to_date
    honka.upgrade_database()
    assert left_behind() == []


def test_a_days_work_leaves_nothing_behind(starter, pooler, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path))
    pooler()
    (tmp_path / "mine.txt").write_text("九重のにほひなりせばさくらばな春知りそむるかひやあらまし\n")
    honka.ingest_files([tmp_path / "mine.txt"], corpus="mine", year=1250)
    for _ in range(3 * SESSIONS):
        assert honka.search("mine:1", top=1).results[0].poem.id == "kokin:49"
        assert honka.grep("桜花")
    assert honka.similar("kokin:49")
    honka.scan(jobs=2, batch_size=50)
    honka.review("mine:1", "kokin:49", "confirmed", reviewer="tester")
    assert honka.count_pairs() == len(list(honka.iter_pairs())) > 0
    assert left_behind() == []


def test_workers_do_a_scan(starter, pooler, spawn, wait_until, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path))
    pooler()
    worker = spawn("worker", "--jobs", 1)
    assert "shinkokin:245" in spawn("scan", "--jobs", 0, "--batch-size", 20).communicate(timeout=120)[0]
    worker.terminate()
    assert "tries again" not in worker.communicate(timeout=120)[1]
    assert left_behind() == []


def test_a_restore_leaves_nothing_behind(starter, pooler, tmp_path):
    honka.dump_database(tmp_path / "dump")
    starter.execute("DELETE FROM entry WHERE id = 'kokin:49'")
    pooler()
    honka.restore_database(tmp_path / "dump", replace=True)
    assert left_behind() == []
    assert honka.poem("kokin:49")


def test_a_dump_is_refused_in_transaction_mode(db, pooler, tmp_path):
    pooler()
    with pytest.raises(honka.HonkaError, match="address of PostgreSQL itself"):
        honka.dump_database(tmp_path / "dump")
    assert not list(tmp_path.iterdir())


def test_a_dump_works_in_session_mode(db, pooler, tmp_path):
    pooler("session")
    honka.dump_database(tmp_path / "dump")
    assert (tmp_path / "dump").read_bytes().startswith(b"PGDMP")


@pytest.mark.parametrize("extra", ["", "ignore_startup_parameters = options"])
def test_reading_stays_read_only(db, pooler, extra):
    pooler(extra=extra)
    with pytest.raises(honka.HonkaError, match="one statement at a time"):
        honka.sql("SELECT 1; COMMIT; DELETE FROM state")
    with pytest.raises(honka.HonkaError, match="cannot be kept read-only"):
        honka.open_psql()
    assert honka.sql("VACUUM state", write=True).status == "VACUUM"
