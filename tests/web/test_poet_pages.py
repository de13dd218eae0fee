import honka
from tests.web.conftest import MARKUP


def listed(client, **query):
    return client.page("/poets", **query).xpath("//table//a/text()")


def test_poets_are_listed_and_found_by_any_name(client):
    assert listed(client, q="京極中納言") == listed(client, q="さだいえ") == ["藤原定家"]
    assert listed(client, corpus="tale") == [MARKUP]
    years = [poet.known.born for poet in honka.loaded_poets(order="born") if poet.known and poet.known.born]
    assert len(years) > 20 and years == sorted(years)
    assert client.get("/poets/権中納言定家").url.path == "/poets/藤原定家"
    assert "list of poets" in client.words("/poets/誰でもない", 404)


def test_each_number_on_a_poets_page_opens_a_list_of_that_many_pairs(starter, visitor, tmp_path):
    books = {"shinkokin:420": "秋歌上", "kokin:1": "春歌上", "kokin:689": "恋歌四", "kokin:139": "夏歌"}
    (tmp_path / "books.csv").write_text(
        "id,book\n" + "".join(f"{id},{book}\n" for id, book in books.items()), encoding="utf-8"
    )
    honka.ingest_files(tmp_path / "books.csv")
    honka.scan("shinkokin", jobs=1, report=tmp_path / "report.html")
    client = visitor()
    honka.review("shinkokin:420", "kokin:139", "honka")
    honka.review("shinkokin:420", "kokin:1", "honka")
    honka.review("shinkokin:420", "kokin:689", "rejected")
    for name, section in (("藤原定家", "sources"), ("よみ人しらず", "borrowers")):
        numbers = client.page(f"/poets/{name}").xpath(
            f"//*[@id='{section}']//td/a[starts-with(@href, '/pairs')]"
        )
        assert any("source_book" in each.get("href") for each in numbers)
        for number in numbers:
            assert client.get(f"/api{number.get('href')}").json()["total"] == int(number.text)
    sources = honka.poet_profile("定家").sources
    assert sources.confirmed == 2 and sources.themes["spring", "autumn"] == 1
    assert "kokin:689" not in [pair.source.id for pair in sources.best if pair.borrower.id == "shinkokin:420"]


def test_a_poet_whom_honka_does_not_know_has_a_page_with_their_outside_sources(client):
    honka.add_outside_source("tale:3", "古今六帖 423")
    address = client.page("/poems/tale:3").xpath("//dd/a[starts-with(@href, '/poets/')]/@href")[0]
    page = client.page(address)
    assert page.findtext(".//h1") == MARKUP and not page.findall(".//img")
    assert "古今六帖 423" in page.get_element_by_id("outside").text_content()
    assert page.xpath("//*[@id='poems']//h3/a/@href") == ["/poems/tale:3"]
    assert not honka.pairs(poet="img", exact_poet=True) and honka.pairs(poet="img")
