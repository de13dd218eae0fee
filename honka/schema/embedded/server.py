"""Creating, starting and stopping the embedded server."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psycopg
from filelock import FileLock
from psycopg import pq, sql

from honka.errors import UnavailableError
from honka.schema.embedded import account
from honka.schema.embedded.paths import DATABASE, OWNER, READER, ServerPaths
from honka.schema.embedded.programs import programs

_PATIENCE = 300
"""Seconds. Recovery after a crash may have gigabytes to replay."""
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


def start(paths: ServerPaths) -> None:
    """Do whatever is still to do of installing, creating and starting the server."""
    with _exclusive(paths):
        # Processes of a server that is starting, stopping or dying come to one end or the other.
        _wait(paths, lambda: _answers(paths) or not is_running(paths))
        if not is_running(paths):
            folder = programs(paths)
            if not paths.data.exists():
                _create_cluster(paths, folder)
            _launch(paths, folder)
        _create_database(paths)


def stop(paths: ServerPaths) -> bool:
    """Stop the server, ending its clients' transactions. False if it was not running."""
    if not is_running(paths):
        return False
    with _exclusive(paths):
        if pid := process_id(paths):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)
        _wait(paths, lambda: not is_running(paths))
    return True


def is_running(paths: ServerPaths) -> bool:
    """Every process of the server inherits a lock, which unlike a pid file cannot outlive them."""
    if not paths.folder.exists():
        return False
    with _running_lock(paths) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def process_id(paths: ServerPaths) -> int | None:
    with suppress(FileNotFoundError, ValueError):
        pid = int((paths.data / "postmaster.pid").read_bytes().partition(b"\n")[0])
        return pid if is_running(paths) else None
    return None


def _running_lock(paths: ServerPaths) -> IO[bytes]:
    return (paths.folder / "running.lock").open("ab")


@contextmanager
def _exclusive(paths: ServerPaths) -> Iterator[None]:
    try:
        paths.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if paths.folder.stat().st_uid != os.geteuid():
            raise UnavailableError("embedded.other_owner", folder=paths.home)
        paths.folder.chmod(0o700)
        with FileLock(paths.folder / "control.lock"):
            yield
    except OSError as error:
        raise UnavailableError(
            "embedded.bad_folder", folder=paths.home, reason=error.strerror or error
        ) from error


def _create_cluster(paths: ServerPaths, folder: Path) -> None:
    """Built under another name, so that a data folder that exists is whole."""
    for abandoned in paths.folder.glob("unfinished-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    unfinished = paths.folder / f"unfinished-{os.getpid()}"
    unfinished.mkdir(mode=0o700)
    account.hand_over(unfinished, account.NOBODY)
    # The built-in provider sorts alike under every C library, so a system upgrade spoils no index.
    locale = [
        "--encoding=UTF8",
        f"--locale={_LOCALE}",
        "--locale-provider=builtin",
        "--builtin-locale=C.UTF-8",
    ]
    done = subprocess.run(
        [folder / "initdb", f"--username={OWNER}", "--auth-local=trust", "--auth-host=reject", *locale],
        capture_output=True,
        text=True,
        errors="replace",
        **account.process_options(unfinished, account.NOBODY),
    )
    if done.returncode:
        raise UnavailableError("embedded.not_created", reason=_cause(done.stderr))
    unfinished.rename(paths.data)


def _launch(paths: ServerPaths, folder: Path) -> None:
    # No process holds the lock, so these are left from a crash, and their pid may be another's by now.
    for stale in (paths.data / "postmaster.pid", *paths.data.glob(".s.PGSQL.*")):
        stale.unlink(missing_ok=True)
    _configure(paths.data / "postgresql.conf")
    paths.data.chmod(0o700)
    account.hand_over(paths.data, account.SERVER)
    with _running_lock(paths) as lock, paths.log.open("wb") as log:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # The shell exits at once, which leaves the server no child of this process.
        subprocess.run(
            ["/bin/sh", "-c", '"$0" &', folder / "postgres"],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock.fileno()],
            start_new_session=True,
            **account.process_options(paths.data, account.SERVER),
        )
    _wait(paths, lambda: _answers(paths) or not is_running(paths))
    if not is_running(paths):
        reason = _cause(paths.log.read_text(errors="replace"))
        raise UnavailableError("embedded.not_started", log=paths.log, reason=reason)


def _configure(path: Path) -> None:
    settings = Path(__file__).with_name("postgresql.conf").read_text()
    # A parallel HNSW build takes all its memory from /dev/shm, which Docker limits to 64 MB.
    if Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free < 2 << 30:
        settings += "dynamic_shared_memory_type = mmap\n"
    if path.read_text() != settings:
        path.write_text(settings)


def _create_database(paths: ServerPaths) -> None:
    with psycopg.connect(paths.url(database="postgres"), autocommit=True) as db:
        if not db.execute("SELECT FROM pg_roles WHERE rolname = %s", [READER]).rowcount:
            db.execute(
                sql.SQL("CREATE ROLE {} LOGIN IN ROLE pg_read_all_data").format(sql.Identifier(READER))
            )
        if not db.execute("SELECT FROM pg_database WHERE datname = %s", [DATABASE]).rowcount:
            db.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(DATABASE)))


def _answers(paths: ServerPaths) -> bool:
    return pq.PGconn.ping(paths.url(database="postgres").encode()) == pq.Ping.OK


def _wait(paths: ServerPaths, until: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not until():
        if time.monotonic() > deadline:
            raise UnavailableError("embedded.no_answer", log=paths.log)
        time.sleep(0.02)


def _cause(output: str) -> str:
    lines = output.strip().splitlines() or ["no message"]
    cause = next(
        (line for line in lines if any(mark in line for mark in ("FATAL", "PANIC", "error"))), lines[-1]
    )
    return cause.strip()
