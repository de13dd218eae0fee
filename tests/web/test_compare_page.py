import pytest

import honka
from tests.web.conftest import MARKUP

TYPED = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
LIKE_IT = "九重のにほひなりせば梅の花雪に知られぬ色を見ましや"


def opinions(page, within="main"):
    return [
        " ".join(each.text_content().split()) for each in page.xpath(f"//{within}//ul[@class='opinions']/li")
    ]


def test_two_citations_lead_to_the_pair_which_warns_of_the_dates_until_it_is_swapped(client):
    page = client.page("/compare", borrower="古今六八九", source="『新古今集』420")
    assert "kokin:689 (by 905)" in page.get_element_by_id("dates").text_content()
    assert client.submit(page, "Honka").xpath("//*[@id='dates']")
    swapped = client.page(page.xpath("//a[contains(., 'Swap')]/@href")[0])
    assert not swapped.xpath("//*[@id='dates']")
    client.submit(swapped, "Honka")
    assert [each.borrower for each in honka.verdicts()] == ["kokin:689", "shinkokin:420"]


def test_the_texts_of_loaded_poems_are_judged_as_those_poems(client):
    page = client.page(
        "/compare", borrower=honka.poem("kokin:689").kana, source=honka.poem("shinkokin:420").kana
    )
    assert page.xpath("//*[@id='dates']") and page.findall(".//mark")
    client.submit(page, "Rejected")
    assert [(v.borrower, v.source, v.verdict) for v in honka.verdicts()] == [
        ("kokin:689", "shinkokin:420", "rejected")
    ]


def test_a_typed_poem_is_kept_with_its_verdict_and_only_then(starter, visitor):
    client = visitor()
    page = client.page("/compare", borrower=TYPED, source="古今49")
    refused = client.submit(page, "Honka", year="いつか", note="初句")
    assert refused.xpath("//*[@role='alert']") and "typed" not in [each.name for each in honka.corpora()]
    client.submit(refused, "Honka", year="建仁元年", poet="某")
    poem, [verdict] = honka.poem("typed:1"), honka.verdicts()
    assert (poem.text, poem.year, poem.poet, verdict.borrower, verdict.note) == (
        TYPED,
        1201,
        "某",
        poem.id,
        "初句",
    )

    both_typed = client.page(
        "/compare", borrower=LIKE_IT, source="山里の春知りそむる鶯の声より先に梅ぞにほへる"
    )
    client.submit(both_typed, "Related", source="古今六帖 423")
    [source] = honka.outside_sources()
    assert (source.borrower.text, source.text[:3], honka.poem("typed:1").text) == (LIKE_IT, "山里の", TYPED)


@pytest.mark.parametrize(("source", "field"), [("古今六帖 423", "source"), ("不明不闇朧朧月", "source_text")])
def test_what_cannot_be_compared_is_offered_as_an_outside_source(client, source, field):
    page = client.page("/compare", 404 if field == "source" else 400, borrower="tale:3", source=source)
    assert page.xpath("//form[@method='post']//input[@name=$name]/@value", name=field) == [source]


def test_an_outside_source_shows_wherever_the_texts_sources_do_and_stays_text(client):
    for borrower in ("tale:3", "tale:1"):
        form = client.page("/sources/new", borrower=borrower)
        page = client.submit(form, "Honka", source=MARKUP, source_text=MARKUP, commentary="甲注", note=MARKUP)
    for address in (
        *(
            "/poems/tale:3",
            "/poems/tale:1",
            "/lineage?q=tale:3",
            "/search?q=tale:3",
            "/sources",
            "/texts/tale",
        ),
        *("/pair?borrower=tale:3&source=kokin:689", "/pairs?borrowers=tale", "/prose?q=tale:1"),
    ):
        shown = client.page(address)
        assert not shown.findall(".//img"), address
        assert "甲注" in shown.text_content() or shown.xpath("//main//a[starts-with(@href, '/sources?')]"), (
            address
        )
    for address in ("/api/poems/tale:3", "/api/lineage/tale:3"):
        assert client.get(address).json()["outside_sources"][0]["source"] == MARKUP

    second = client.submit(
        client.page(page.xpath("//a[.='Add an opinion']/@href")[0]), "Rejected", commentary="乙注"
    )
    assert [each.split()[:2] for each in opinions(second)] == [["Quotation", "甲注"], ["Rejected", "乙注"]]
    assert "Disputed" in second.text_content()
    assert [each.split()[1] for each in opinions(client.submit(second, "Take back"))] == ["乙注"]


def test_a_source_that_is_loaded_gets_a_verdict_and_a_commentary_can_be_taken_back(client):
    form = client.page("/sources/new", borrower="tale:3")
    page = client.submit(form, "Related", source="古今689", commentary="甲注", reviewer="A")
    page = client.submit(page, "Honka")
    assert opinions(page) == ["Related 甲注", "Honka A"] and not honka.outside_sources()
    page = client.submit(page, "Rejected", commentary="乙注")
    assert opinions(client.submit(page, "Undo")) == ["Related 甲注", "Honka A"]
    assert opinions(client.submit(client.page(page.base_url), "Take back")) == ["Honka A"]


def test_the_json_api_records_lists_and_takes_back_only_ones_own(client):
    sent = {"borrower": "tale:3", "source": "古今六帖 423", "reviewer": "A", "commentary": "甲注"}
    number = client.post("/api/outside-sources", json=sent).json()["number"]
    assert client.get("/api/outside-sources?reviewer=甲注").json()[0]["opinions"][0]["verdict"] == "honka"
    assert client.delete(f"/api/outside-sources/{number}?reviewer=B").status_code == 404
    assert client.delete(f"/api/outside-sources/{number}?reviewer=A").json()["undone_at"]
    assert (
        client.post("/api/outside-sources", json=sent | {"source": "古今1"}).json()["code"]
        == "outside.is_loaded"
    )
