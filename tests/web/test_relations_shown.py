"""Relations and their reasons, on the site and in its API."""

import lxml.html

import honka

PAIR = {"borrower": "shinkokin:420", "source": "kokin:689"}
TYPED = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"


def test_pages_give_the_relation_and_the_reasons_in_both_languages(client):
    for language, assumed, old in (
        ("en", "has no date", "a generation older"),
        ("ja", "年代が不明", "一世代以上"),
    ):
        client.get("/", params={"lang": language})
        assert assumed in client.words("/search", q=TYPED)
        for page in (
            client.page("/pair", **PAIR),
            client.page("/pairs"),
            client.page("/review"),
            client.page("/borrowers", q="kokin:689"),
        ):
            assert page.find_class("relation") and old in page.text_content()


def test_the_api_compares_any_two_texts(client):
    answer = client.get("/api/compare", params={"borrower": TYPED, "source": "古今49"}).json()
    assert answer["relations"] == honka.compare(TYPED, "古今49").relations and answer["shared"]
    refused = client.get("/api/compare", params={"borrower": TYPED, "source": "kokin:9999"})
    assert (refused.status_code, refused.json()["code"]) == (404, "poem.no_such_number")


def test_the_api_and_the_list_filter_as_python_does(client):
    for wanted in (
        {},
        {"relation": ["similar", "贈答"]},
        {"relation": "all", "max_score": 0.2, "direction": "forward"},
        {"relation": "all", "borrower_book": "春の巻"},
    ):
        total = honka.count_pairs(**wanted)
        assert client.get("/api/pairs", params=wanted).json()["total"] == total > 0
        assert f"of {total:,}" in client.words("/pairs", **wanted)
    assert client.get("/api/pairs?max_score=0").json()["total"] == 0
    assert client.get("/api/pairs?relation=good").json()["code"] == "pairs.unknown_relation"


def test_a_queue_keeps_its_relation_after_a_verdict(client):
    [first, second], _ = honka.review_queue(2, relation="none")
    [form] = client.page("/review", relation="none").xpath("//form[@method='post'][@action='/review']")
    assert form.fields["borrower"] == first.borrower.id
    page = lxml.html.fromstring(
        client.post("/review", data=dict(form.form_values(), verdict="rejected")).text
    )
    assert page.xpath("//input[@name='source']/@value") == [second.source.id]


def test_variants_and_replies_stand_apart_from_honka(client, with_copies):
    honka.review("kokin:689", "kokin:1", "exchange")
    for poem, name, other in (("copy:2", "variants", "kokin:41"), ("kokin:1", "exchanges", "kokin:689")):
        traced = client.get(f"/api/lineage/{poem}", params={"min_score": 0}).json()
        sides = {
            key: {p[side] for p in traced[key] for side in ("borrower", "source")}
            for key in (name, "honka", "borrowers")
        }
        assert other in sides[name] - sides["honka"] - sides["borrowers"]
        for page in (client.page(f"/poems/{poem}"), client.page("/lineage", q=poem)):
            assert honka.poem(other).text in page.get_element_by_id(name).getnext().text_content()
    traced = honka.lineage("kokin:689")
    assert {pair.relation for pair in (*traced.honka, *traced.borrowers)} == {"honka"}
