import json

import pytest

VERDICT = {"borrower": "新古今420", "source": "kokin:689", "verdict": "related", "note": "橋姫"}


@pytest.mark.parametrize(
    ("command", "query"),
    [
        ("search", "shinkokin:420"),
        ("borrowers", "kokin:689"),
        ("quotes", "tale:1"),
        ("haiku check", "古池や蛙飛び込む水の音"),
    ],
)
def test_it_answers_as_the_command_line_does(client, run, command, query):
    printed = json.loads(run(*command.split(), query, "--format", "jsonl").stdout)
    assert client.get(f"/api/{command.replace(' ', '/')}", params={"q": query}).json() == printed


def test_the_other_lookups(client):
    def get(address):
        return client.get(f"/api/{address}").json()

    assert [found["corpus"] for found in get("similar?q=桜が散る&top=2&in=kokin")["results"]] == ["kokin"] * 2
    assert get("read?q=kokin:49")["lines"][1] == "はるしりそむる"
    assert get("grep?q=はしひめ&top=1")["occurrences"][0]["match"] == "橋姫"
    assert get("poems/古今49")["poet"] == "紀貫之"
    assert "tale:3" in [pair["borrower"] for pair in get("lineage/kokin:689")["borrowers"]]
    assert get("pairs?borrowers=tale&top=1")["pairs"][0]["source"] == "kokin:689"
    assert ("tale", "kokin") in [(flow["borrower"], flow["source"]) for flow in get("heat-map")]
    assert "tale" in [corpus["name"] for corpus in get("corpora")]
    assert get("haiku/similar?q=古池や蛙飛び込む水の音&top=1")["results"][0]["distance"] == 0
    assert get("haiku/generate?count=1&seed=3")["haiku"][0]["ok"]
    assert client.get("/api/network.graphml").text.startswith("<?xml")


def test_a_verdict_is_given_listed_and_undone(client):
    given = client.post("/api/verdicts", json=VERDICT).json()
    assert [pair["note"] for pair in client.get("/api/pairs?verdict=related").json()["pairs"]] == ["橋姫"]
    assert client.delete(f"/api/verdicts/{given['number']}").json()["undone_at"]
    assert client.get("/api/pairs?verdict=related").json()["total"] == 0
    assert len(client.get("/api/verdicts?borrower=shinkokin:420&source=kokin:689").json()) == 1


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[" * 50_000,
        json.dumps(VERDICT | {"verdict": "maybe"}),
        json.dumps(VERDICT | {"source": "kokin:\0"}),
        json.dumps(VERDICT | {"note": "\ud800"}),
    ],
    ids=range(5),
)
def test_a_bad_body_gives_one_message(client, body):
    response = client.post("/api/verdicts", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422) and list(response.json()) == ["error", "code", "params"]


@pytest.mark.parametrize(
    "address",
    [
        "search",
        "search?q=",
        "search?q=kokin:49&top=0",
        "pairs?min_score=nan",
        "poems/x:1",
        "grep?q=*",
        "nowhere",
    ],
)
def test_a_bad_request_gives_one_message(client, address):
    response = client.get(f"/api/{address}")
    assert response.status_code in (400, 404, 422) and list(response.json()) == ["error", "code", "params"]


def test_a_failure_has_a_code_and_no_advice_for_the_command_line(client, run):
    answer = client.get("/api/search", params={"q": "kokin:99999"}).json()
    assert answer == {
        "error": "kokin has no number 99999. The concordance finds a poem by its words.",
        "code": "poem.no_such_number",
        "params": {"corpus": "kokin", "number": "99999"},
    }
    printed = json.loads(run("search", "--file", "-", "--format", "jsonl", input="kokin:99999").stdout)
    assert "`honka grep`" in printed["error"]
    assert (printed["code"], printed["params"]) == (answer["code"], answer["params"])


def test_the_documentation_has_every_operation(client):
    paths = client.get("/openapi.json").json()["paths"]
    words = client.words("/docs")
    assert len(paths) > 12
    for path, operations in paths.items():
        for method, operation in operations.items():
            assert f"{method.upper()} {path} {operation['description']}" in words
