"""Setting up the embedded server, with real processes."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

import honka
from honka.schema import version
from honka.schema.connection import connect
from honka.schema.embedded import install, programs, server

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def is_ready(paths):
    with psycopg.connect(paths.url()) as db:
        return version.is_current(db)


def test_first_runs_at_once_in_a_long_odd_home_under_a_closed_folder(use_home, tmp_path, spawn):
    tmp_path.chmod(0o700)
    paths = use_home(tmp_path / "本歌 取り, 100% 'o\"$k'" / ("x" * 150))
    runs = [spawn("db", "url") for _ in range(2)]
    assert [run.communicate() for run in runs] == [(paths.url() + "\n", "")] * 2
    assert is_ready(paths)
    assert tmp_path.stat().st_mode & 0o777 == 0o700
    with connect() as db:
        assert db.execute("SELECT cardinality(show_trgm('さくらはな'))").fetchone() == (6,)


def test_a_first_run_killed_at_each_stage_finishes_next_time(
    use_home, tmp_path, spawn, run_process, wait_until
):
    paths = use_home(tmp_path)
    for sign in ("unfinished-*/PG_VERSION", "data/postmaster.pid"):
        run = spawn("db", "start", start_new_session=True)
        wait_until(lambda sign=sign: list(paths.folder.glob(sign)))
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
    assert run_process("db", "start").returncode == 0
    assert is_ready(paths)
    assert not list(paths.folder.glob("unfinished-*"))


def test_a_killed_migration_leaves_nothing_and_finishes_next_time(blank, spawn, run_process, wait_until):
    with psycopg.connect(blank) as obstacle, psycopg.connect(blank, autocommit=True) as db:
        # The migration makes its first tables, and then waits for this transaction.
        obstacle.execute("CREATE TABLE variant ()")
        run = spawn("db", "upgrade")
        blocked = (
            "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        wait_until(lambda: db.execute(blocked).rowcount)
        run.kill()
        obstacle.rollback()
        wait_until(lambda: not db.execute(blocked).rowcount)
        assert db.execute("SELECT to_regclass('corpus')").fetchone() == (None,)
        assert run_process("db", "start").returncode == 0
        assert version.is_current(db)


@as_root
def test_a_user_who_is_not_root_runs_the_server_as_themselves(use_home, tmp_path):
    # In a user namespace the process is nobody, yet can read this Python wherever it is installed.
    as_nobody = ["unshare", "--map-user=65534", "--map-group=65534"]
    if not shutil.which("unshare") or subprocess.run([*as_nobody, "true"]).returncode:
        pytest.skip("no user namespaces")
    paths = use_home(tmp_path / "ホーム folder")
    subprocess.run([*as_nobody, sys.executable, "-c", "import honka; honka.start_database()"], check=True)
    assert paths.data.stat().st_uid == paths.folder.stat().st_uid
    assert is_ready(paths)


@as_root
def test_another_local_user_cannot_reach_the_database(use_home, open_folder):
    paths = use_home(open_folder)
    server.start(paths)
    psql = [programs.programs(paths) / "psql", "--no-psqlrc", "--command=SELECT 1"]
    assert subprocess.run([*psql, paths.url()], capture_output=True).returncode == 0
    for folder in (paths.data, f"/proc/{server.process_id(paths)}/cwd"):
        url = f"postgresql://honka@/honka?host={folder}"
        done = subprocess.run([*psql, url], user=65534, group=65534, cwd="/", env={}, capture_output=True)
        assert b"Permission denied" in done.stderr
    with psycopg.connect(paths.url()) as db:
        assert db.execute("SHOW listen_addresses").fetchone() == ("",)


def test_a_failed_installation_points_to_the_url(use_home, open_folder, run_process, one_message):
    paths = use_home(open_folder)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        offline = {"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": None, "no_proxy": None}
        done = run_process("db", "start", env={"HONKA_POSTGRES": None, **offline})
    assert "HONKA_DATABASE_URL" in one_message(done.returncode, done.stderr)
    assert not install.is_installed(open_folder / f"postgresql-{programs.MAJOR}")
    assert not paths.data.exists()


def test_a_home_that_is_a_file_is_one_message(tmp_path, run_process, one_message):
    (tmp_path / "file").touch()
    done = run_process("db", "start", env={"HONKA_HOME": tmp_path / "file"})
    assert "HONKA_HOME" in one_message(done.returncode, done.stderr)


def test_a_data_folder_keeps_its_major_version_when_honka_moves_on(use_home, open_folder, monkeypatch):
    paths = use_home(open_folder)
    server.start(paths)
    server.stop(paths)
    installed, asked = Path(os.environ["HONKA_POSTGRES"]), []
    monkeypatch.delenv("HONKA_POSTGRES")
    monkeypatch.setattr(programs, "MAJOR", "99")
    monkeypatch.setattr(
        programs, "_install", lambda prefix, major: (asked.append(major), prefix.symlink_to(installed))
    )
    monkeypatch.setattr(programs, "_install_folder", lambda home: home)
    server.start(paths)
    assert asked == [(paths.data / "PG_VERSION").read_text().strip()]
    assert server.is_running(paths)


def test_status_and_stop_start_nothing(use_home, tmp_path, run):
    use_home(tmp_path / "new")
    assert "stopped" in run("db", "status").stdout
    assert not honka.stop_database()
    assert not (tmp_path / "new").exists()
