"""Every page and operation, on corpora that have texts and nothing else."""

import re

import lxml.html
import pytest
from fastapi.routing import iter_route_contexts

import honka
from honka.web.app import create_app, create_routes
from honka.web.workers import started

TEXTS = {
    "bare": [
        "さむしろに衣かたしきこよひもや我を待つらむ宇治の橋姫",
        "さむしろに衣かたしき幾夜へぬ誰を待つらむ宇治の川長",
        "春の夜の闇はあやなし梅の花色こそ見えね香やはかくるる",
        "箱根路をわが越えくれば伊豆の海や沖の小島に波の寄る見ゆ",
    ],
    "twin": ["箱根路をわが越えくれば伊豆の海や沖の小島に波の寄る見ゆ"],
    "diary": ["その夜、人びと「春の夜の闇はあやなし梅の花」とうち誦じて、香をたづね歩きたまふ。"],
    "hokku": ["古池や蛙飛び込む水の音", "柿くへば鐘が鳴るなり法隆寺"],
}
FORMS = {"diary": "prose", "hokku": "haiku"}
IDS = ("bare:1", "bare:2", "bare:3", "bare:4", "diary:1", "hokku:1")
PAIRS = (
    "?borrower=bare:2&source=bare:1",
    "?borrower=diary:1&source=bare:3",
    "?borrower=bare:4&source=bare:1",
    "?borrower=twin:1&source=bare:4",
)
POEMS = ("?q=bare:1", "?q=bare:2", "?q=bare:4")
GROUPINGS = ("poet", "book", "theme", "period")

# What to add to each address. The first test fails when a route is missing here.
VISITS = {
    **dict.fromkeys(["/", "/search", "/borrowers", "/lineage"], ("", *POEMS)),
    **dict.fromkeys(["/api/search", "/api/borrowers", "/api/read"], POEMS),
    **dict.fromkeys(["/similar", "/api/similar"], ("?q=bare:2", "?q=梅の香がする")),
    **dict.fromkeys(["/concordance", "/api/grep"], ("?q=さむしろ", "?q=の", "?q=待つ&lemma=1&near=我")),
    **dict.fromkeys(["/words", "/api/words/frequency"], ("?q=の", *(f"?q=の&by={by}" for by in GROUPINGS))),
    **dict.fromkeys(["/words/collocates", "/api/words/collocates"], ("?q=の",)),
    **dict.fromkeys(["/words/keywords", "/api/words/keywords"], ("?in=bare", "?in=hokku&against=bare")),
    **dict.fromkeys(["/words/list", "/api/words/list"], ("", "?in=diary")),
    "/api/words/of": ("?id=bare:1",),
    **dict.fromkeys(["/poems/{id:path}", "/api/poems/{id:path}"], IDS),
    **dict.fromkeys(["/pair", "/api/verdicts"], PAIRS),
    "/api/compare": (PAIRS[0], PAIRS[3], f"?borrower={TEXTS['bare'][0]}&source=bare:2"),
    **dict.fromkeys(
        ["/review", "/pairs", "/api/pairs"], ("", "?kind=quotation", "?relation=variant", "?relation=all")
    ),
    **dict.fromkeys(["/haiku", "/api/haiku/check", "/api/haiku/similar"], ("?q=hokku:1", "?q=古池や水の音")),
    **dict.fromkeys(["/haiku/generate", "/api/haiku/generate"], ("?count=1&seed=1",)),
    "/api/haiku/kigo": ("?q=時雨",),
    **dict.fromkeys(["/corpora", "/docs", "/sign-in", "/favicon.ico", "/openapi.json"], ("",)),
    **dict.fromkeys(["/api/corpora", "/api/heat-map"], ("",)),
    **dict.fromkeys(["/borrowed", "/api/borrowed"], ("?by=bare",)),
    **dict.fromkeys(["/upload", "/catalogue", "/scan", "/poets", "/sources", "/api/outside-sources"], ("",)),
    "/compare": ("", f"?borrower={TEXTS['bare'][0]}&source=山里の雪の下草もえそめて谷の小川に春風ぞ吹く"),
    "/sources/table": ("",),
    "/sources/new": ("?borrower=diary:1",),
    "/corpora/remove": ("?corpus=bare",),
    # These need a poet or a form that has been sent, and have tests of their own.
    **dict.fromkeys(["/poets/{name:path}", "/upload/{key}", "/jobs/{key}"], ()),
    **dict.fromkeys(["/haiku/kigo", "/haiku/contest", "/haiku/contest/{key}"], ()),
    "/api/network.graphml": ("?min_score=0",),
    "/prose": ("", "?q=diary:1"),
    "/api/quotes": ("?q=diary:1",),
    "/api/lineage/{id:path}": IDS[:4],
    "/texts/{corpus}": (*TEXTS, "diary?translation=1"),
    "/map": ("", "?measure=rate", "?measure=confirmed"),
}


@pytest.fixture(scope="module", params=["empty", "starter"], ids=["alone", "beside the starter set"])
def bare(request, databases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    with databases.use(request.param):
        for name, texts in TEXTS.items():
            (folder / f"{name}.csv").write_text("\n".join(["text", *texts]), encoding="utf-8")
            honka.ingest_files(folder / f"{name}.csv", name, form=FORMS.get(name))
        honka.add_outside_source("bare:2", "古今六帖 423")
        honka.scan(jobs=1, report=folder / "report.html")
        yield request.param


def test_every_route_is_visited():
    routes = iter_route_contexts(create_app().routes)
    assert {route.path for route in routes if "GET" in (route.methods or ())} == set(VISITS)


@pytest.mark.parametrize("judged", [False, True])
@pytest.mark.parametrize("view", ["lang=en", "lang=ja&vertical=1&ruby=1"])
def test_every_route_answers_and_shows_no_missing_value(bare, visitor, view, judged):
    client = visitor()
    client.get(f"/?{view}")
    given = [honka.review(*re.findall("=([^&]+)", pair), "honka") for pair in PAIRS if judged]
    for route, endings in VISITS.items():
        for ending in endings:
            response = client.get(route.partition("{")[0] + ending)
            if bare == "empty" and "haiku" in route:
                assert response.status_code == 404 and "honka fetch haiku" in response.text
                continue
            if "network" in route and not honka.sql("SELECT source FROM borrowings WHERE weight > 0"):
                assert response.json()["code"] == "browse.empty_network"
                continue
            assert response.status_code == 200, response.url
            if "html" in response.headers["content-type"]:
                assert not re.search(r"\b(None|nan)\b", response.text), response.url
                assert lxml.html.fromstring(response.text).get("lang") == view[5:7]
    for verdict in given:
        honka.undo_review(number=verdict.number)


def test_a_worker_gives_what_the_server_itself_would(bare, visitor):
    alone = visitor()
    with started(1, create_routes) as workers:
        helped = type(alone)(create_app(alone.app.state.access, workers), str(alone.base_url))
        helped.cookies = alone.cookies
        for route, endings in VISITS.items():
            for address in (route.partition("{")[0] + ending for ending in endings[:1]):
                ours, theirs = alone.get(address), helped.get(address)
                assert (theirs.status_code, theirs.text) == (ours.status_code, ours.text), address
