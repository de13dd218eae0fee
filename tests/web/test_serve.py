import re
import signal
import socket

import httpx2

from honka.schema.connection import close_idle, connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths


def test_a_port_in_use_gives_one_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "--port" in result.stderr


def test_the_server_keeps_to_loopback_outlives_its_database_and_closes_quietly(databases, spawn, monkeypatch):
    layout = ServerPaths(databases.layout.home / "restarted")
    monkeypatch.setenv("HONKA_HOME", str(layout.home))
    monkeypatch.setenv("HONKA_DATABASE_URL", layout.url())
    server.start(layout)
    try:
        with connect() as db:
            db.execute("INSERT INTO state VALUES ('set_up', 'true')")
        process = spawn("serve", "--port", "0")
        address = next(match[0] for line in process.stderr if (match := re.search(r"http://\S+", line)))
        assert address.startswith("http://127.0.0.1:")
        with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
            assert client.head("/").status_code == 200
            assert "Nothing is loaded" in client.get("/corpora").text
            server.stop(layout)
            for path in ("/search?q=kokin:49", "/api/corpora"):
                away = client.get(path)
                assert away.status_code == 503 and "Try again" in away.text and "socket" not in away.text
            server.start(layout)
            assert "Nothing is loaded" in client.get("/corpora").text
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == 0
    finally:
        close_idle()
        server.stop(layout)
