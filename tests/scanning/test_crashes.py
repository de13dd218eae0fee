"""Real processes, killed, doubled and cut off from their database."""

import re
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

import honka
from honka.api.session import loading
from honka.ingest.catalogue.starter import load_starter
from honka.scanning import running
from honka.schema.connection import close_idle, connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths
from honka.schema.opening import open_connection

SCAN = ("scan", "--batch-size", 20)


def count(statement):
    with connect() as db:
        return db.execute(statement).rowcount


def blocked():
    return count(
        "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@contextmanager
def last_batches_held():
    """Let the first batches through, and stop each process that is half way through storing a later one."""
    db = open_connection()
    db.execute("BEGIN")
    db.execute("SELECT FROM entry WHERE corpus = 'shinkokin' FOR UPDATE")
    try:
        yield
    finally:
        db.close()


@pytest.fixture
def whole(stored, from_scratch):
    """Check that one scan has finished, with the pairs of an undisturbed one."""

    def check():
        [scan] = honka.scans()
        assert scan.finished_at
        assert not count("SELECT FROM scan_batch")
        with connect() as db:
            found = stored(db)
            assert found
            assert found == from_scratch(db)

    return check


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux to find child processes")
def test_a_killed_scan_takes_its_children_along_and_resumes(starter, spawn, run, wait_until, whole):
    with last_batches_held():
        scan = spawn(*SCAN, "--jobs", 2)
        wait_until(lambda: blocked() == 2)
        [child] = Path(f"/proc/{scan.pid}/task/{scan.pid}/children").read_text().split()
        scan.kill()
        wait_until(lambda: not is_alive(child))
    done = starter.execute("SELECT entry, xmin::text FROM scanned").fetchall()
    assert done
    assert "Scan 1 (resumed)" in run(*SCAN, "--jobs", 1).stdout
    assert set(done) < set(starter.execute("SELECT entry, xmin::text FROM scanned"))
    whole()


def test_two_scans_at_once_share_the_work(starter, spawn, wait_until, whole):
    with last_batches_held():
        scans = [spawn(*SCAN, "--jobs", 1) for _ in range(2)]
        wait_until(lambda: blocked() == 2)
    for scan in scans:
        assert "shinkokin:245" in scan.communicate(timeout=120)[0]
        assert scan.returncode == 0
    whole()


def test_a_batch_whose_holder_has_stopped_is_taken_over(starter, monkeypatch, whole):
    monkeypatch.setattr(running, "_PATIENCE", 0)
    with open_connection() as stopped:
        stopped.execute("SELECT pg_advisory_lock(hashtext('honka.batch'), 2)")
        honka.scan(jobs=1, batch_size=100)
    whole()


def test_ctrl_c_ends_quietly(starter, spawn, wait_until):
    with last_batches_held():
        scan = spawn(*SCAN, "--jobs", 1)
        wait_until(blocked)
        scan.send_signal(signal.SIGINT)
        assert scan.communicate(timeout=120)[1].strip() == "Aborted!"
    assert honka.scan(jobs=1).resumed


@pytest.fixture
def own_server(databases, monkeypatch):
    paths = ServerPaths(databases.paths.home / "scan")
    monkeypatch.setenv("HONKA_HOME", str(paths.home))
    monkeypatch.delenv("HONKA_DATABASE_URL", raising=False)
    with connect() as db:
        db.execute("INSERT INTO state VALUES ('set_up', 'true')")
    with loading() as db:
        load_starter(db)
    yield paths
    close_idle()
    server.stop(paths)


def test_scans_and_workers_outlast_a_restart_of_the_database(own_server, spawn, run, wait_until, whole):
    worker = spawn("worker", "--jobs", 1)
    with last_batches_held():
        scan = spawn(*SCAN, "--jobs", 2)
        wait_until(lambda: blocked() == 3)
        server.stop(own_server)
    errors = scan.communicate(timeout=120)[1]
    assert scan.returncode == 1
    assert "connection to the database was lost" in errors
    assert "Traceback" not in errors
    assert "(resumed)" in run(*SCAN, "--jobs", 0).stdout
    worker.terminate()
    assert "Traceback" not in worker.communicate(timeout=120)[1]
    whole()


def test_a_dead_workers_batch_is_retried_by_another(starter, spawn, wait_until, whole):
    doomed, other = (spawn("worker", "--jobs", 1) for _ in range(2))
    [child] = map(int, re.findall(r"\d+", doomed.stderr.readline()))
    with last_batches_held():
        scan = spawn(*SCAN, "--jobs", 0)
        wait_until(lambda: blocked() == 2)
        doomed.kill()
        wait_until(lambda: not is_alive(child))
    assert "shinkokin:245" in scan.communicate(timeout=120)[0]
    other.terminate()
    assert other.wait(120) == 0
    whole()


def test_a_worker_with_another_model_leaves_the_batches_alone(
    starter, spawn, new_model, wait_until, tmp_path
):
    new_model()
    worker = spawn("worker", "--jobs", 1, env={"HONKA_HOME": tmp_path / "elsewhere"})
    spawn(*SCAN, "--jobs", 0)
    worker.stderr.readline()
    assert "another model" in worker.stderr.readline()
    assert not count("SELECT FROM scanned")
