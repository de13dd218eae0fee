"""Verses on the site: their search, their own page, and the poems that a corpus uses."""

import honka

VERSE = "わが庵も春知りそむる桜かな"


def test_the_site_shows_which_waka_a_corpus_of_verses_uses(starter, visitor, tmp_path, monkeypatch):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path / "home"))
    client = visitor()
    assert "Taken as a verse" in client.get("/search", params={"q": VERSE, "lang": "en"}).text
    path = tmp_path / "hokku.txt"
    path.write_text(VERSE, encoding="utf-8")
    honka.ingest_files([path], corpus="hokku", form="haiku")
    assert 'href="/poems/kokin:49"' in client.get("/poems/hokku:1").text
    assert 'href="/poems/hokku:1"' in client.get("/poems/kokin:49").text
    assert "/scan?corpus=hokku" in client.get("/borrowed?by=hokku").text
    assert not honka.scans()

    honka.scan("hokku", jobs=1)
    page = client.get("/borrowed?by=hokku").text
    assert 'href="/poems/kokin:49"' in page and "/scan?corpus=hokku" not in page
    assert [source["id"] for source in client.get("/api/borrowed?by=hokku").json()] == ["kokin:49"]
    assert client.get("/borrowed?by=nobody").status_code == 404
    for address in ("/map", "/pairs?borrowers=hokku", "/review", "/lineage?q=hokku:1"):
        assert "hokku" in client.get(address).text, address
    assert client.get("/pair?borrower=hokku:1&source=kokin:49").status_code == 200
