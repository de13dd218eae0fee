"""One real PostgreSQL for the whole run. Each kind of database is built once, and tests get clones of it."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner
from filelock import FileLock
from platformdirs import user_cache_path

from honka.schema.connection import close_idle, connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths
from honka.schema.embedded.programs import programs

ROOT = Path(__file__).parent.parent


def pytest_configure(config):
    # A background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(config, "workerinput"):
        return  # pytest-xdist's workers inherit the environment, and share the server
    home = Path(tempfile.mkdtemp(prefix="honka-tests-")).resolve()
    os.environ["HONKA_HOME"] = os.environ["HONKA_TEST_HOME"] = str(home)
    os.environ.pop("HONKA_DATABASE_URL", None)
    os.environ["HONKA_LANG"] = "en"
    for name in ("HONKA_MIRROR", "HONKA_GOLD"):
        if os.environ.get(name):
            os.environ[name] = str(Path(os.environ[name]).resolve())

    def clean_up():
        close_idle()
        server.stop(ServerPaths(home))
        shutil.rmtree(home, ignore_errors=True)

    config.add_cleanup(clean_up)


class Databases:
    """Makes and drops databases on the tests' server."""

    def __init__(self, paths):
        self.paths = paths

    def execute(self, statement):
        with psycopg.connect(self.paths.url(database="postgres"), autocommit=True) as db:
            return db.execute(statement).rowcount

    @contextmanager
    def clone(self, template):
        """Yield the URL of a new copy of a template. template0 gives a database with no tables."""
        if template != "template0":
            self._build(template)
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        try:
            yield self.paths.url(database=name)
        finally:
            self.execute(f"DROP DATABASE {name} (FORCE)")

    @contextmanager
    def use(self, template):
        """Yield a connection to a clone, with HONKA_DATABASE_URL pointing at it."""
        with self.clone(template) as url, _pointing_at(url), connect() as db:
            yield db

    def _build(self, template):
        with FileLock(self.paths.home / f"{template}.lock"):
            if self.execute(f"SELECT FROM pg_database WHERE datname = '{template}'"):
                return
            parent, fill = TEMPLATES[template]
            with self.use(parent) as db:
                fill(db)
                db.execute("VACUUM ANALYZE")
                name = db.info.dbname
                close_idle()
                db.close()
                self.execute(f"CREATE DATABASE {template} TEMPLATE {name} STRATEGY FILE_COPY")


@contextmanager
def _pointing_at(url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HONKA_DATABASE_URL", url)
        yield


def _mark_as_set_up(db):
    db.execute("INSERT INTO state VALUES ('set_up', 'true')")


def _load_starter(_):
    from honka.api.session import loading
    from honka.ingest.catalogue.starter import load_starter

    with loading() as db:
        load_starter(db)


def _load_hachidaishu(_):
    from honka.api.session import loading
    from honka.ingest.catalogue.first_use import load_first_corpus

    with loading() as db:
        load_first_corpus(db)


TEMPLATES = {
    "empty": ("template0", _mark_as_set_up),
    "starter": ("empty", _load_starter),
    "hachidaishu": ("empty", _load_hachidaishu),
}


@pytest.fixture(scope="session")
def databases():
    paths = ServerPaths(Path(os.environ["HONKA_TEST_HOME"]))
    # One installation serves every run, and the tests that have a HONKA_HOME of their own.
    os.environ["HONKA_POSTGRES"] = str(programs(ServerPaths(user_cache_path("honka"))).parent)
    server.start(paths)
    found = Databases(paths)
    with FileLock(paths.home / "settings.lock"):
        found.execute("ALTER SYSTEM SET fsync = off")
        found.execute("SELECT pg_reload_conf()")
    return found


@pytest.fixture
def db(databases):
    """A migrated database with no poems."""
    with databases.use("empty") as connection:
        yield connection


@pytest.fixture
def starter(databases):
    """A database with the starter set, loaded and indexed."""
    with databases.use("starter") as connection:
        yield connection


@pytest.fixture
def hachidaishu(databases, mirror):
    """A database with the whole Hachidaishū, loaded and indexed."""
    with databases.use("hachidaishu") as connection:
        yield connection


@pytest.fixture(scope="module")
def module_db(databases):
    """Like `db`, but one clone serves the whole module, which may fill it once."""
    with databases.use("empty") as connection:
        yield connection


@pytest.fixture(scope="module")
def module_starter(databases):
    """Like `starter`, for a module whose tests only read. A module uses one of these three at most."""
    with databases.use("starter") as connection:
        yield connection


@pytest.fixture(scope="module")
def module_hachidaishu(databases, mirror):
    """Like `hachidaishu`, for a module whose tests only read."""
    with databases.use("hachidaishu") as connection:
        yield connection


def _folder_or_skip(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def mirror():
    return _folder_or_skip("HONKA_MIRROR")


@pytest.fixture(scope="session")
def gold():
    return _folder_or_skip("HONKA_GOLD")


@pytest.fixture(scope="session")
def run():
    """Run a command in this process. An exception that would be a traceback fails the test."""
    from honka.cli.main import honka

    def invoke(*arguments, input=None):
        return CliRunner().invoke(honka, list(map(str, arguments)), input=input, catch_exceptions=False)

    return invoke


@pytest.fixture
def spawn():
    """Start a command as a real process, with text pipes. `env` adds variables, and None removes one."""
    started = []

    def start(*arguments, env=None, **options):
        variables = {
            name: str(value) for name, value in {**os.environ, **(env or {})}.items() if value is not None
        }
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, ROOT / "cli.py", *map(str, arguments)]
        started.append(subprocess.Popen(command, env=variables, **{**pipes, "encoding": "utf-8", **options}))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def run_process(spawn):
    """Run a command as a real process to its end, and give a `subprocess.CompletedProcess`."""

    def finish(*arguments, input=None, **options):
        process = spawn(*arguments, **options)
        stdout, stderr = process.communicate(input, timeout=300)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    return finish


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait
