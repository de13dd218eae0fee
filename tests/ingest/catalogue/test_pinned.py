"""Getting the catalogue's files from a mirror or a server, and what goes wrong."""

import hashlib
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from honka.errors import HonkaError, NotFoundError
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
def upstream(one_pin, monkeypatch, tmp_path):
    """The path at which a local server looks for the pinned file."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(pinned, "UPSTREAM", f"http://127.0.0.1:{server.server_port}")
    yield tmp_path / PIN.repository / PIN.commit / PIN.path
    server.shutdown()
    server.server_close()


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


def test_a_missing_file_gives_the_status(upstream):
    with pytest.raises(pinned.UnreachableError, match="404"):
        pinned.files("test")


def test_no_connection_names_the_mirror(one_pin, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(pinned, "UPSTREAM", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        with pytest.raises(pinned.UnreachableError, match=r"no connection.*HONKA_MIRROR"):
            pinned.files("test")


def test_a_mirror_is_checked_too(one_pin, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    with pytest.raises(pinned.UnreachableError, match="HONKA_MIRROR lacks"):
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
