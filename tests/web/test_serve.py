import re
import signal
import socket
import sys
from pathlib import Path
from urllib.request import url2pathname

import httpx2

from honka.schema.connection import close_idle, connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths


def test_a_port_in_use_gives_one_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "--port" in result.stderr


def test_the_server_keeps_to_loopback_outlives_its_database_and_closes_quietly(databases, spawn, monkeypatch):
    paths = ServerPaths(databases.paths.home / "restarted")
    monkeypatch.setenv("HONKA_HOME", str(paths.home))
    monkeypatch.setenv("HONKA_DATABASE_URL", paths.url())
    server.start(paths)
    try:
        with connect() as db:
            db.execute("INSERT INTO state VALUES ('set_up', 'true')")
        process = spawn("serve", "--port", "0")
        address = next(match[0] for line in process.stderr if (match := re.search(r"http://\S+", line)))
        assert address.startswith("http://127.0.0.1:")
        with httpx2.Client(base_url=address.partition("?")[0], trust_env=False, timeout=60) as client:
            assert client.get("/corpora").status_code == 403
            assert client.get(address).status_code == 303
            assert client.head("/").status_code == 200
            assert "Nothing is loaded" in client.get("/corpora").text
            server.stop(paths)
            for path in ("/search?q=kokin:49", "/api/corpora"):
                away = client.get(path)
                assert away.status_code == 503 and "Try again" in away.text and "socket" not in away.text
            server.start(paths)
            assert "Nothing is loaded" in client.get("/corpora").text
        process.send_signal(signal.SIGINT)
        log = process.communicate(timeout=60)[1]
        assert "Traceback" not in log and address.partition("=")[2] not in log
        assert process.returncode == 0
    finally:
        close_idle()
        server.stop(paths)


def test_the_browser_is_started_without_the_token_in_its_arguments(db, spawn, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nprint(*sys.argv[1:])\n")
    browser.chmod(0o700)
    process = spawn("serve", "--port", "0", "--open", env={"BROWSER": browser})
    address = next(match[0] for line in process.stderr if (match := re.search(r"http://\S+", line)))
    argument = process.stdout.readline().strip()
    page = Path(url2pathname(argument.removeprefix("file://")))
    assert address.partition("token=")[2] not in argument and address in page.read_text()
    assert page.parent.stat().st_mode & 0o077 == 0
    assert httpx2.get(address, trust_env=False, timeout=60).status_code == 303
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0 and not page.parent.exists()
