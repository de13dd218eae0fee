import shutil
import tempfile
from pathlib import Path

import pytest

from honka.schema.connection import close_idle, connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths


@pytest.fixture
def open_folder():
    """A temporary folder that other users may enter, which they may not do with tmp_path."""
    folder = Path(tempfile.mkdtemp()).resolve()
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def use_home(databases, monkeypatch, open_folder):
    """Point HONKA_HOME at a folder, and stop its server afterwards."""
    layouts = []

    def use(folder):
        monkeypatch.setenv("HONKA_HOME", str(folder))
        monkeypatch.delenv("HONKA_DATABASE_URL", raising=False)
        layouts.append(ServerPaths(folder))
        return layouts[-1]

    yield use
    close_idle()
    for paths in layouts:
        server.stop(paths)


@pytest.fixture(scope="session")
def second_server(databases):
    """A server that tests may stop, kill and reconfigure."""
    paths = ServerPaths(databases.paths.home / Path(tempfile.mkdtemp(dir=databases.paths.home)).name)
    yield paths
    server.stop(paths)


@pytest.fixture
def embedded(second_server, monkeypatch):
    """The second server as the embedded one, running and marked as set up."""
    monkeypatch.setenv("HONKA_HOME", str(second_server.home))
    monkeypatch.delenv("HONKA_DATABASE_URL", raising=False)
    with connect() as db:
        db.execute("INSERT INTO state VALUES ('set_up', 'true') ON CONFLICT DO NOTHING")
    return second_server


@pytest.fixture
def blank(databases, monkeypatch):
    """The URL of a database with no tables, which HONKA_DATABASE_URL names."""
    with databases.clone("template0") as url:
        monkeypatch.setenv("HONKA_DATABASE_URL", url)
        yield url


@pytest.fixture(scope="session")
def one_message():
    """Check that a command failed with one message, and give the message."""

    def check(status, stderr):
        assert status == 1, stderr
        assert "Traceback" not in stderr
        [message] = [line for line in stderr.splitlines() if line.startswith("Error: ")]
        assert stderr.endswith(message + "\n")
        return message

    return check
