import pytest

import honka

PAIR = ("tale:3", "kokin:689")
NOTE = "<b>note</b>"


def texts(page, kind):
    return [" ".join(each.text_content().split()) for each in page.find_class(kind)]


@pytest.fixture
def disagreement(library, tmp_path):
    honka.review(*PAIR, "honka", reviewer="甲", note=NOTE)
    honka.review(*PAIR, "unsure", reviewer="乙")
    honka.review(*PAIR, "rejected", reviewer="乙")
    (tmp_path / "known.csv").write_text("borrower,source,citation\n" + ",".join([*PAIR, "注釈"]), "utf-8")
    honka.import_verdicts(tmp_path / "known.csv", known=True)
    honka.review("shinkokin:420", "kokin:689", "honka", reviewer="甲")


@pytest.mark.parametrize(
    "address",
    [
        "/pair?borrower=tale:3&source=kokin:689",
        "/review?borrower=tale:3&source=kokin:689",
        "/pairs?disputed=1",
        "/pairs?reviewer=乙",
        "/poems/tale:3",
    ],
)
def test_every_standing_opinion_is_shown_with_a_mark_of_disagreement(client, disagreement, address):
    page = client.page(address)
    assert texts(page, "opinions") == [f"Honka 甲 {NOTE} Rejected 乙 Honka 注釈"]
    assert texts(page, "is-disputed") == ["Disputed"]


def test_agreement_has_no_mark(client, disagreement):
    page = client.page("/pair", borrower="shinkokin:420", source="kokin:689")
    assert texts(page, "opinions") == ["Honka 甲"] and not page.find_class("is-disputed")


def test_the_api_filters_by_disagreement_and_by_reviewer(client, disagreement):
    [pair] = client.get("/api/pairs?disputed=true").json()["pairs"]
    assert pair["disputed"] and [each["verdict"] for each in pair["opinions"]] == [
        "honka",
        "rejected",
        "honka",
    ]
    assert client.get("/api/pairs?reviewer=甲").json()["total"] == 2


def test_a_quotation_cannot_be_called_a_variant(client):
    def buttons(borrower, source):
        return client.page("/pair", borrower=borrower, source=source).xpath(
            "//button[@name='verdict']/@value"
        )

    assert "variant" in buttons(*PAIR) and "variant" not in buttons("tale:1", "kokin:41")


def test_a_possible_variant_is_marked_until_it_is_joined(client, with_copies, tmp_path):
    honka.scan(jobs=1, report=tmp_path / "report.html")
    results = client.page("/search", q="copy:2").find_class("results")[0]
    [variant] = [result for result in results if result.find_class("is-variant")]
    assert "kokin:41" in variant.text_content() and "nearly the same" in variant.text_content()
    for address in ("/pairs?relation=variant&borrowers=copy", "/review?relation=variant&corpus=copy"):
        assert client.page(address).find_class("is-variant")
    assert "Compare or join" in client.words("/poems/kokin:41")

    client.post("/review", data={"borrower": "copy:2", "source": "kokin:41", "verdict": "variant"})
    [link] = client.page("/poems/kokin:41").xpath("//a[text()='Compare or split']/@href")
    page = client.page(link)
    marked = "".join(mark.text_content() for mark in page.iter("mark"))
    assert "知" in marked and "闇" not in marked and texts(page, "opinions")[0].startswith("Variant")


def test_each_two_copies_have_their_own_page(client, with_copies, tmp_path):
    honka.ingest_files(tmp_path / "copy.txt", "third", year=1400)
    honka.review("third:1", "kokin:689", "unsure")
    page = client.page("/pair", borrower="copy:1", source="kokin:689")
    assert page.xpath("//form[@method='post']/input[@name='borrower']/@value") == [
        "copy:1"
    ] and not page.find_class("opinions")
