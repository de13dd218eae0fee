import honka

PAIR = {"borrower": "shinkokin:420", "source": "kokin:689"}


def standing():
    return [(given.reviewer, given.verdict) for given in honka.verdicts() if not given.undone_at]


def judge(client, verdict, reviewer):
    """The values of the undo form on the page that follows."""
    client.post("/review", data=PAIR | {"verdict": verdict, "reviewer": reviewer})
    return dict(client.page("/review").find_class("undo")[0].form_values())


def test_another_browser_cannot_use_the_form_even_under_the_same_name(client):
    form = judge(client, "honka", "a")
    other = type(client)(client.app, str(client.base_url))
    other.get("/", params={"token": client.app.state.access.token})
    other.cookies["honka_reviewer"] = "a"
    assert other.post("/review/undo", data=form).status_code == 409
    assert standing() == [("a", "honka")]


def test_the_api_undoes_only_the_reviewers_own(library, visitor):
    token = "correct-horse-battery-staple"
    number = honka.review(*PAIR.values(), "honka", reviewer="a").number
    for server, nameless in (({"token": token}, 400), ({"token": token, "private": True}, 404)):
        client = visitor(**server)
        client.headers["Authorization"] = f"Bearer {token}"
        assert client.delete(f"/api/verdicts/{number}").status_code == nameless
        assert client.delete(f"/api/verdicts/{number}?reviewer=b").status_code == 404
    assert standing() == [("a", "honka")]
    assert client.delete(f"/api/verdicts/{number}?reviewer=a").json()["undone_at"]


def test_a_form_sent_twice_undoes_once(client):
    judge(client, "honka", "a")
    form = judge(client, "rejected", "a")
    assert [client.post("/review/undo", data=form).status_code for _ in range(2)] == [200, 409]
    assert standing() == [("a", "honka")]


def test_a_verdict_that_was_replaced_elsewhere_is_not_offered(client):
    form = judge(client, "honka", "a")
    honka.review(*PAIR.values(), "unsure", reviewer="a")
    assert client.post("/review/undo", data=form).status_code == 409
    assert not client.page("/review").find_class("undo")
    assert standing() == [("a", "honka"), ("a", "unsure")]
