"""Getting the catalogue's files from a mirror or a server, and what goes wrong."""

import hashlib
import socket
import threading
import time
from email.utils import formatdate
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer, SimpleHTTPRequestHandler

import pytest

from honka.errors import HonkaError, NotFoundError, UnreachableError
from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.offers import choose, offers

CONTENT = "やまとうた".encode()
PIN = pinned.Pin("test", "owner/repo", "c0ffee", "data/歌.txt", hashlib.sha256(CONTENT).hexdigest())


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.fixture
def one_pin(monkeypatch, tmp_path):
    monkeypatch.setattr(pinned, "pins", lambda group: [PIN])
    monkeypatch.setenv("HONKA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HONKA_MIRROR", raising=False)


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each wait, which takes no time."""
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


@pytest.fixture
def serve(one_pin, waits, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), None)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(pinned, "UPSTREAM", f"http://127.0.0.1:{server.server_port}")
    yield partial(setattr, server, "RequestHandlerClass")
    server.shutdown()
    server.server_close()


@pytest.fixture
def upstream(serve, tmp_path):
    """The path at which a local server looks for the pinned file."""
    serve(partial(SimpleHTTPRequestHandler, directory=tmp_path))
    return tmp_path / PIN.repository / PIN.commit / PIN.path


@pytest.fixture
def replies(serve):
    """What a local server answers, in turn: a status, headers and a body, or None to hang up."""
    queue = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if reply := queue.pop(0):
                status, headers, body = reply
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

    serve(Handler)
    return queue


def test_a_download_waits_as_long_as_the_host_asks(replies, waits, capsys):
    replies += [(429, {"Retry-After": 7}, b""), (503, {"Retry-After": 60}, b""), (200, {}, CONTENT)]
    assert pinned.text("test") == "やまとうた"
    assert waits == [7, 60]
    assert "Waiting 60 s" in capsys.readouterr().err


@pytest.mark.parametrize(
    "failure", [None, (429, {}, b""), (502, {}, b""), (200, {"Content-Length": len(CONTENT)}, CONTENT[:4])]
)
def test_a_download_is_tried_again(replies, failure):
    replies += [failure, failure, (200, {}, CONTENT)]
    assert pinned.text("test") == "やまとうた"


def test_retries_back_off_and_end(replies, waits):
    replies += [(429, {}, b"")] * 6
    with pytest.raises(UnreachableError, match="429"):
        pinned.files("test")
    assert (replies, waits) == ([], [2, 4, 8, 16])


def test_a_long_wait_is_left_to_the_user(replies, waits):
    replies.append((429, {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}, b""))
    with pytest.raises(UnreachableError, match=r"wait of \d\d minutes"):
        pinned.files("test")
    assert waits == []


def test_a_download_is_kept_and_fetched_again_once_damaged(upstream):
    put(upstream, CONTENT)
    [path] = pinned.files("test")
    path.write_bytes(CONTENT[:4])
    assert pinned.text("test") == "やまとうた"
    upstream.unlink()
    assert pinned.text("test") == "やまとうた"


def test_a_download_with_the_wrong_checksum_is_discarded(upstream, tmp_path):
    put(upstream, b"<html>Log in to use this network</html>")
    with pytest.raises(HonkaError, match="wrong checksum"):
        pinned.files("test")
    assert not [path for path in (tmp_path / "home").rglob("*") if path.is_file()]


def test_a_missing_file_gives_the_status(upstream, waits):
    with pytest.raises(UnreachableError, match="404"):
        pinned.files("test")
    assert waits == []


def test_no_connection_names_the_mirror(one_pin, waits, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(pinned, "UPSTREAM", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        with pytest.raises(UnreachableError, match=r"no connection.*HONKA_MIRROR"):
            pinned.files("test")
    assert waits == []


def test_a_mirror_is_checked_too(one_pin, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    with pytest.raises(UnreachableError, match="HONKA_MIRROR lacks"):
        pinned.files("test")
    path = put(tmp_path / PIN.repository / PIN.path, CONTENT + b"\n")
    with pytest.raises(HonkaError, match="wrong checksum"):
        pinned.files("test")
    path.write_bytes(CONTENT)
    assert pinned.files("test") == [path]


@pytest.mark.parametrize("name", ["kokin", "古今", "古今集", "古今和歌集", "Kokinshū", "ｋｏｋｉｎｓｈｕ"])
def test_names_that_users_type(name):
    assert [offer.info.name for offer in choose([name])] == ["kokin"]


def test_groups_and_unknown_names():
    assert len(choose(["八代集", "gosen"])) == 8
    with pytest.raises(NotFoundError, match="manyo"):
        choose(["manyou"])


def test_every_offer_is_pinned_and_credited():
    for offer in offers():
        assert offer.info.licence and offer.info.credit and offer.info.edition, offer.info.name
        assert all(pinned.pins(group) for group in offer.source.FILES), offer.info.name
        assert "hyakunin-translations" not in offer.source.FILES
