"""A running server that is stopped, killed or short of space."""

import errno
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import honka
from honka.schema.connection import connect
from honka.schema.embedded import server

SLEEP = "SELECT pg_sleep(600)"


def backend():
    with connect() as db:
        return db.execute("SELECT pg_backend_pid()").fetchone()[0]


def is_sleeping():
    with connect() as db:
        return db.execute("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'").rowcount


def test_a_long_lived_process_starts_a_stopped_server_again(embedded, run_process):
    before = backend()
    assert "has stopped" in run_process("db", "stop").stderr
    assert not honka.database_status().running
    assert backend() != before


def test_a_killed_server_loses_nothing_and_its_stale_lock_is_ignored(embedded, wait_until):
    honka.sql("INSERT INTO state VALUES ('kept', 'yes')", write=True)
    os.kill(server.process_id(embedded), signal.SIGKILL)
    wait_until(lambda: not server.is_running(embedded))
    # After a reboot the old pid may well be another process of the server's user.
    with subprocess.Popen(["sleep", "600"], user=embedded.data.stat().st_uid) as bystander:
        try:
            for lock in (embedded.data / "postmaster.pid", embedded.data / ".s.PGSQL.5432.lock"):
                _, rest = lock.read_text().split("\n", 1)
                lock.write_text(f"{bystander.pid}\n{rest}")
            assert not honka.stop_database()
            assert honka.sql("SELECT value FROM state WHERE name = 'kept'") == [{"value": "yes"}]
            assert bystander.poll() is None
        finally:
            bystander.kill()


def test_a_server_stopped_in_mid_query_is_one_message(embedded, spawn, wait_until, one_message):
    query = spawn("sql", "--write", f"INSERT INTO state VALUES ('half', 'done'); {SLEEP}")
    wait_until(is_sleeping)
    honka.stop_database()
    assert "connection to the database was lost" in one_message(query.wait(), query.stderr.read())
    assert honka.sql("SELECT FROM state WHERE name = 'half'").status == "SELECT 0"


def test_ctrl_c_cancels_the_query_and_spares_the_server(embedded, spawn, wait_until):
    honka.stop_database()
    # This command starts the server, and a terminal signals its whole process group.
    query = spawn("sql", SLEEP, start_new_session=True)
    wait_until(lambda: server.is_running(embedded))
    wait_until(is_sleeping)
    pid = server.process_id(embedded)
    os.killpg(query.pid, signal.SIGINT)
    assert query.communicate()[1].strip() == "Aborted!"
    wait_until(lambda: not is_sleeping())
    assert server.process_id(embedded) == pid


@pytest.mark.parametrize("output_format", ["csv", "jsonl", "table"])
def test_a_closed_pipe_ends_quietly(embedded, spawn, output_format):
    query = spawn("sql", "SELECT repeat('花', 300) FROM generate_series(1, 500)", "--format", output_format)
    query.stdout.readline()
    query.stdout.close()
    assert query.stderr.read() == ""


def test_threads_and_forks_never_share_a_connection(embedded):
    mine = backend()
    assert backend() == mine
    with connect() as outer, connect() as inner:
        assert outer is not inner
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(backend) not in (outer.info.backend_pid, inner.info.backend_pid)
    assert backend() == mine

    def echo(number):
        with connect() as db, db.transaction():
            db.execute("SELECT set_config('honka.echo', %s, true), pg_sleep(0.002)", [str(number)])
            return int(db.execute("SHOW honka.echo").fetchone()[0])

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(echo, range(80))) == list(range(80))


def test_a_connection_left_in_a_transaction_is_not_reused(embedded):
    with connect() as db:
        db.execute("BEGIN")
    assert db.closed


def test_a_warm_connection_imports_nothing_heavy(embedded):
    script = "import sys\nfrom honka.schema.connection import connect\nwith connect(): print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"sqlalchemy", "alembic", "rattler", "numpy", "filelock"} & set(modules.split())


@pytest.fixture
def small_disk(open_folder):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", open_folder]).returncode:
        pytest.skip("may not mount a tmpfs")
    yield open_folder
    subprocess.run(["umount", "--lazy", open_folder], check=True)


def fill(path, leaving):
    with (
        path.open("wb", buffering=0) as ballast,
        pytest.raises(OSError, check=lambda e: e.errno == errno.ENOSPC),
    ):
        while True:
            ballast.write(bytes(1 << 20))
    os.truncate(path, path.stat().st_size - leaving)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root on Linux")
def test_a_full_disk_is_one_message_and_loses_nothing(small_disk, use_home, run_process, one_message):
    use_home(small_disk)
    ballast = small_disk / "ballast"

    def fails_for_space(*arguments):
        fill(ballast, leaving=20_000)
        done = run_process(*arguments)
        assert "No space left" in one_message(done.returncode, done.stderr)
        ballast.unlink()

    fails_for_space("db", "start")
    with connect() as db:
        db.execute("INSERT INTO state VALUES ('set_up', 'true'), ('kept', 'yes')")
    fails_for_space(
        "sql", "--write", "INSERT INTO state SELECT n, md5(n::text) FROM generate_series(1, 1e6) n"
    )
    fails_for_space("db", "dump", small_disk / "honka.dump")
    assert honka.sql("SELECT name FROM state WHERE name IN ('kept', '1')") == [{"name": "kept"}]
    assert [path.name for path in small_disk.iterdir()] == ["database"]
