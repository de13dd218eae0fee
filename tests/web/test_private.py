import re

import pytest
from fastapi.routing import iter_route_contexts

import honka
from honka.web.access import Access
from honka.web.server import announcement

TOKEN = "correct-horse-battery-staple"
VERDICT = {"borrower": "shinkokin:420", "source": "kokin:689", "verdict": "honka"}


@pytest.mark.parametrize(
    "server",
    [{}, {"host": "localhost"}, {"private": True, "token": TOKEN}, {"private": True, "host": "0.0.0.0"}],
)
def test_no_route_answers_a_stranger(library, visitor, server):
    stranger = visitor(by_link=False, **server)
    routes = [route for route in iter_route_contexts(stranger.app.routes) if route.methods]
    assert len(routes) > 40
    for route in routes:
        for method in route.methods if route.path != "/favicon.ico" else ():
            address = re.sub("{.*}", "kokin:49", route.path) + "?q=kokin:49&token=wrong"
            response = stranger.request(method, address, follow_redirects=False)
            assert response.status_code == 403, (method, address)
            assert "古今" not in response.text and "wrong" not in response.text
            assert stranger.app.state.access.token not in response.text


def test_the_link_is_traded_for_a_cookie(library, visitor):
    client = visitor(by_link=False)
    token = client.app.state.access.token
    assert f"http://127.0.0.1:80/?token={token} " in announcement(client.app.state.access, 80)
    assert "Open the link" in client.words("/corpora", 403)

    response = client.get(f"/search?q=kokin:49&token={token}&lang=ja")
    cookies = response.history[0].headers["set-cookie"]
    assert token not in cookies and "HttpOnly" in cookies
    assert response.url == "http://127.0.0.1:8000/search?q=kokin:49"
    assert "古今和歌集" in response.text and token not in response.text and "本歌をさがす" in response.text
    assert client.get("/corpora?token=from-an-earlier-start").url.query == b""
    assert client.post("/review", data=VERDICT).status_code == 200
    assert client.post("/sign-out").status_code == 403


def test_the_link_never_leads_to_another_host(library, visitor):
    client = visitor(by_link=False, private=True, token=TOKEN)
    response = client.get(f"http://127.0.0.1:8000//elsewhere.example?token={TOKEN}", follow_redirects=False)
    assert response.headers["location"] == "/elsewhere.example"


def test_each_start_has_its_own_token(client, visitor):
    assert client.get("/corpora").status_code == 200
    visitor()
    assert client.get("/corpora").status_code == 403
    access = Access()
    assert access.token not in repr(access)


def test_a_script_shows_the_token_with_each_request(library, visitor):
    script = visitor(by_link=False, private=True, token=TOKEN)
    assert "Bearer" in script.get("/api/corpora").json()["error"]
    assert script.get("/api/corpora", params={"token": TOKEN}).json()
    assert not script.cookies
    assert script.post("/api/verdicts", json=VERDICT, headers={"Authorization": f"Bearer {TOKEN}"}).is_success
    assert len(honka.verdicts()) == 1


def test_a_private_site_can_be_read_only(library, visitor):
    client = visitor(private=True, read_only=True)
    assert "read-only" in client.words("/review")
    assert client.post("/api/verdicts", json=VERDICT).status_code == 403
