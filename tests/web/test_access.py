import socket

import pytest

import honka
from honka.errors import HonkaError
from honka.web.access import Access
from honka.web.server import announcement

TOKEN = "correct-horse-battery-staple"
VERDICT = {"borrower": "shinkokin:420", "source": "kokin:689", "verdict": "honka", "reviewer": "a"}
OUTSIDE = {"address": "http://192.0.2.7:8000", "host": "0.0.0.0"}


def write_everywhere(client, **headers):
    """The status from every route that is not a GET, but for signing in and out."""
    responses = [
        client.post("/review", data=VERDICT, headers=headers),
        client.post("/review/undo", data={"number": 1}, headers=headers),
        client.post("/haiku/generate", data={"count": 1}, headers=headers),
        client.post("/api/verdicts", json=VERDICT, headers=headers),
        client.delete("/api/verdicts/1", headers=headers),
        client.post("/review/take-back", data={"number": 1}, headers=headers),
        client.post("/sources/new", data=VERDICT | {"source": "古今六帖 423"}, headers=headers),
        client.post("/sources/take-back", data={"number": 1}, headers=headers),
        client.post("/api/outside-sources", json=VERDICT | {"source": "古今六帖 423"}, headers=headers),
        client.delete("/api/outside-sources/1", headers=headers),
        *(
            client.post(path, data={"corpus": "tale", "text": "花"}, headers=headers)
            for path in (
                "/upload",
                "/upload/a",
                "/sources/table",
                "/catalogue",
                "/scan",
                "/corpora/remove",
                "/jobs/a/stop",
                "/jobs/a/confirm",
            )
        ),
        client.post("/api/haiku/generate", json={"count": 1}, headers=headers),
    ]
    return {response.status_code for response in responses}


@pytest.mark.parametrize(
    "server",
    [
        OUTSIDE,
        OUTSIDE | {"host": "192.0.2.7"},
        OUTSIDE | {"address": "http://localhost", "host": "::"},
        OUTSIDE | {"token": TOKEN},
        {"token": TOKEN},
        {"other_names": ("waka.example.org",)},
        {"read_only": True},
    ],
)
def test_these_servers_let_a_stranger_read_but_not_write(library, visitor, server):
    client = visitor(**server)
    assert client.page("/search", q="kokin:49").findall(".//mark")
    assert not client.page("/review").findall(".//form[@method='post']")
    assert write_everywhere(client) == {403}
    assert not honka.verdicts()


def test_a_proxy_does_not_make_a_visitor_local(library, visitor):
    client = visitor(by_link=False)
    assert write_everywhere(client, **{"X-Forwarded-For": "192.0.2.9"}) == {403}


def test_the_token_allows_writing(library, visitor):
    client = visitor(**OUTSIDE, token=TOKEN)
    assert write_everywhere(client, Authorization="Bearer wrong") == {403}
    assert client.post("/sign-in", data={"token": "違う"}).status_code == 403
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    assert client.post("/api/verdicts", json=VERDICT, headers=bearer).json()["verdict"] == "honka"
    nameless = client.post("/api/verdicts", json=VERDICT | {"reviewer": " "}, headers=bearer)
    assert "needs a name" in nameless.json()["error"]

    cookie = client.post("/sign-in", data={"token": TOKEN}, follow_redirects=False).headers["set-cookie"]
    assert TOKEN not in cookie and "HttpOnly" in cookie and "SameSite=strict" in cookie
    assert client.post("/review", data=VERDICT).status_code == 200
    client.post("/sign-out")
    assert write_everywhere(client) == {403}
    assert len(honka.verdicts()) == 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Referer": "http://127.0.0.1:8000.elsewhere.example/"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://127.0.0.1:8000"},
    ],
)
def test_another_site_cannot_write(client, headers):
    assert write_everywhere(client, **headers) == {403}
    assert not honka.verdicts()


def test_the_sites_own_pages_can_write(client):
    for headers in ({"Origin": "http://127.0.0.1:8000"}, {"Sec-Fetch-Site": "same-origin"}):
        assert client.post("/review", data=VERDICT, headers=headers).status_code == 200
    assert len(honka.verdicts()) == 2


@pytest.mark.parametrize(
    "host", ["elsewhere.example", "127.0.0.1.elsewhere.example", "localhost@x", "192.0.2.7", "[::1", ""]
)
def test_a_foreign_host_is_refused(client, host):
    response = client.get("/corpora", headers={"Host": host})
    assert response.status_code == 400 and "--allow-host" in response.text and "古今" not in response.text
    assert write_everywhere(client, Host=host) == {400}


def test_the_names_that_a_server_answers_to():
    assert all(
        map(Access().knows, ["localhost", "LOCALHOST:80", "localhost.:1", "127.0.0.2:9", "[::1]:8000"])
    )
    shared = Access("0.0.0.0", other_names=("Waka.example.org:443",))
    assert all(map(shared.knows, ["192.0.2.7:80", "[2001:db8::1]", "waka.example.org", socket.gethostname()]))
    assert not shared.knows("elsewhere.example")


@pytest.mark.parametrize(
    "settings",
    [{"token": "short"}, {"token": ""}, {"token": TOKEN, "read_only": True}, {"other_names": ("*",)}],
)
def test_unsafe_settings_are_refused(settings):
    with pytest.raises(HonkaError):
        Access(**settings)


def test_the_announcement_gives_the_rule_and_never_the_token():
    assert "read-only" not in announcement(Access(), 80)
    assert "read-only" in announcement(Access("192.0.2.7"), 80)
    assert "http://[::1]:80/" in announcement(Access("::1"), 80)
    assert TOKEN not in announcement(Access("0.0.0.0", TOKEN), 80)


def test_no_request_sets_off_the_first_load_of_haiku(db, visitor):
    client = visitor()
    for address in ("/haiku?q=古池や", "/haiku/generate?seed=1", "/api/haiku/check?q=古池や"):
        assert "honka fetch haiku" in client.get(address).text
    assert honka.corpora() == []


@pytest.mark.parametrize("address", ["/", "/static/room.css", "/nowhere", "/api/search", "/openapi.json"])
def test_every_response_forbids_outside_and_inline_content(client, address):
    policy = client.get(address).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "http" not in policy and "*" not in policy


def test_a_large_or_unsized_body_is_refused(client):
    assert client.post("/api/verdicts", json=VERDICT | {"note": "x" * 100_000}).status_code == 413
    assert client.post("/review", content=iter([b"verdict=honka"])).status_code == 411
    assert not honka.verdicts()
