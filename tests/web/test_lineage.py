"""A lineage says which way each pair runs, and leaves no borrower out."""

import honka
from honka.ingest.catalogue.starter import starter_waka


def labels(client, id):
    rows = client.page("/lineage", q=id).xpath("//*[@class='timeline']/a")
    return {
        row.get("href").removeprefix("/poems/"): " ".join(row.xpath("text[1]/tspan/text()")) for row in rows
    }


def test_arrows_run_to_borrowers_which_are_never_labelled_honka(client):
    honka.review("tale:3", "kokin:689", "honka")
    page = client.page("/lineage", q="kokin:689")
    assert page.xpath("//path[contains(@class, 'tie is-honka')]/@marker-end") == ["url(#head-honka)"]
    label = labels(client, "kokin:689")["tale:3"]
    assert "borrows from it Confirmed" in label and "Honka" not in label
    assert "its honka Confirmed" in labels(client, "tale:3")["kokin:689"]
    badges = client.page("/poems/kokin:689").xpath(
        "//*[@id='borrowers']//*[contains(@class, 'is-honka')]/text()"
    )
    assert "Honkadori" in badges and "Honka" not in badges


def test_a_verdict_against_the_dates_is_marked(client):
    honka.review("kokin:689", "tale:3", "honka")
    assert "against the dates" in labels(client, "kokin:689")["tale:3"]


def test_a_related_poem_is_neither_honka_nor_borrower(client):
    honka.review("tale:3", "kokin:689", "related")
    honka.review("tale:1", "kokin:41", "related")
    for id, other in (("tale:3", "kokin:689"), ("kokin:689", "tale:3")):
        page = client.page(f"/poems/{id}")
        assert page.xpath(f"//*[@id='honka' or @id='borrowers']//h3/a[@href='/poems/{other}']") == []
        assert page.xpath(f"//*[@id='related']/following-sibling::dd[1]//a[@href='/poems/{other}']")
        assert other not in labels(client, id)
    assert [pair["source"] for pair in client.get("/api/lineage/tale:3").json()["related"]] == ["kokin:689"]
    page = client.page("/poems/kokin:41")
    assert page.xpath("//section[.//h3/a[@href='/poems/tale:1']]/@id") == ["related-prose"]


def test_doubt_is_drawn_as_doubt_and_every_borrower_is_shown(client, starter, tmp_path):
    endings = ["".join(record.kana.split()[2:]) for _, records in starter_waka() for record in records][:70]
    (tmp_path / "many.txt").write_text(
        "\n".join(f"さむしろに衣かたしき{each}" for each in endings), encoding="utf-8"
    )
    honka.ingest_files(tmp_path / "many.txt", "many", year=1300)
    found = honka.borrowers("kokin:689", top=500).results
    likely = {
        each.poem.work
        for each in found
        if each.score >= 0.02 and each.relation in ("honka", "similar", "none")
    }
    traced = honka.lineage("kokin:689", min_score=0.02)
    assert len(traced.borrowers) > 50 and likely >= {pair.borrower.work for pair in traced.borrowers}
    assert len(traced.borrowers) == len(likely)
    assert f"Borrowers: {len(likely)}." in client.words("/lineage", q="kokin:689", min_score=0.02)

    page = client.page("/lineage", q="many:1", min_score=0)
    doubts = page.xpath("//path[contains(@class, 'is-doubt')]")
    assert doubts and all(edge.get("marker-end") is None for edge in doubts)
    assert page.xpath("//tspan[contains(@class, 'role')]/text()").count("either may be the borrower") == len(
        doubts
    )
