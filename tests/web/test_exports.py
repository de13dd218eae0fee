"""Lists as files: from the site, the command line and Python."""

import csv
import io
from urllib.parse import unquote, urljoin

import pytest
from docx import Document
from python_calamine import CalamineWorkbook

import honka

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

NOTE = '=HYPERLINK("x")'
SAMUSHIRO = "古今集・六八九・よみ人しらず"
LISTS = [
    "/search?q=tale:3",
    "/borrowers?q=古今689",
    "/pairs?poem=tale:3",
    "/lineage?q=kokin:689",
    "/poems/kokin:689",
    "/similar?q=tale:3",
    "/concordance?q=さむしろ",
    "/texts/kokin",
    "/borrowed?by=tale",
    "/prose?q=さむしろに衣かたしきとうち誦じて",
    "/pair?borrower=tale:3&source=kokin:689",
    "/compare?borrower=さむしろに衣かたしき幾夜へぬ月を待つらむ宇治の里人&source=古今689",
]


def records(data):
    header, *rows = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def exported(client, address, name, which=0):
    link = client.page(address).xpath(f"//p[contains(@class, 'exports')]/a[contains(@href, 'export={name}')]")
    response = client.get(urljoin(address, link[which].get("href")))
    assert response.status_code == 200, response.text
    return response


@pytest.fixture
def judged(library):
    honka.review("tale:3", "kokin:689", "honka", reviewer="甲", note=NOTE)
    honka.review("tale:3", "kokin:689", "related", reviewer="乙")


@pytest.fixture
def japanese(client):
    client.headers["Accept-Language"] = "ja"
    return client


@pytest.mark.parametrize("address", LISTS)
def test_every_list_of_the_site_is_exported_with_citations(japanese, address):
    response = exported(japanese, address, "csv")
    assert response.content.startswith(b"\xef\xbb\xbf") and SAMUSHIRO in response.text
    assert unquote(response.headers["content-disposition"]).endswith(".csv")


@pytest.mark.parametrize("address", ["/pairs?poem=tale:3", "/search?q=tale:3", "/borrowers?q=kokin:689"])
def test_a_workbook_has_texts_poets_books_and_each_verdict(japanese, judged, address):
    rows = records(exported(japanese, address, "xlsx").content)
    [row] = [r for r in rows if (r["本歌取り（歌番号）"], r["本歌（歌番号）"]) == ("tale:3", "kokin:689")]
    assert row["本歌本文"] == honka.poem("kokin:689").voiced and "さむしろに衣かたしき" in row["共通の詞"]
    assert (row["本歌の出典"], row["本歌の作者"]) == (SAMUSHIRO, "よみ人しらず")
    assert row["本歌取りの部立・巻"] == "春の巻"
    assert (row["判定：甲"], row["メモ：甲"], row["判定：乙"], row["関係"]) == (
        "本歌",
        NOTE,
        "参考歌",
        "異論あり",
    )


def test_a_word_table_has_the_shared_words_in_bold_and_credits_below(japanese, judged):
    document = Document(io.BytesIO(exported(japanese, "/pairs?disputed=1", "docx").content))
    _, (_, borrower, source, *_, verdicts) = (row.cells for row in document.tables[0].rows)
    pair = honka.pair("tale:3", "kokin:689")
    for cell, side in ((borrower, "borrower"), (source, "source")):
        bold = "".join(run.text for run in cell.paragraphs[0].runs if run.bold)
        assert len(bold) == sum(len(text) for text, item in pair.pieces(side) if item is not None) > 10
    assert source.text.endswith(f"\n（{SAMUSHIRO}）")
    assert verdicts.text == f"甲：本歌（{NOTE}）\n乙：参考歌"
    assert "引用には使えない" in "".join(paragraph.text for paragraph in document.paragraphs)


def test_an_export_has_every_page_and_a_list_that_is_too_long_is_refused(client, monkeypatch):
    total = honka.count_pairs(relation="all")
    assert len(records(exported(client, "/pairs?relation=all&page=2", "xlsx").content)) == total > 20
    monkeypatch.setattr("honka.web.pages.overview.MOST_ROWS", 20)
    assert "more than 20 rows" in client.words("/pairs?relation=all&export=docx", 400)


def test_each_cell_of_the_map_opens_and_exports_pairs_that_add_up_to_it(client, judged):
    flows = {(flow.borrower, flow.source): flow.expected for flow in honka.heat_map().flows}
    for (borrower, source), expected in flows.items():
        pairs = honka.pairs(borrowers=borrower, within=source, counted=True)
        assert sum(pair.weight for pair in pairs) == pytest.approx(expected, abs=0.006)
    [address] = client.page("/map").xpath(
        "//td/a[contains(@href, 'borrowers=tale')][contains(@href, 'in=kokin')]/@href"
    )
    assert f"add up to {flows['tale', 'kokin']:.1f}." in client.words(address)
    rows = records(exported(client, address, "xlsx").content)
    assert sum(row["counts as"] for row in rows) == pytest.approx(flows["tale", "kokin"], abs=0.01)
    assert flows["tale", "kokin"] in [
        row["古今集"] for row in records(exported(client, "/map", "xlsx").content)
    ]
    top = records(exported(client, "/map", "xlsx", 1).content)[0]
    assert f"add up to {top['expected']:.1f}." in client.words("/pairs", source=top["id"], counted=1)


def test_a_source_in_two_corpora_counts_in_one_cell(with_copies):
    honka.review("shinkokin:420", "kokin:689", "honka")
    assert honka.count_pairs(borrowers="shinkokin", within="copy") == 1
    assert honka.count_pairs(borrowers="shinkokin", within="copy", counted=True) == 0
    assert honka.count_pairs(borrowers="shinkokin", within="kokin", counted=True) == 1


@pytest.mark.parametrize(
    "command",
    [
        "pairs --poem tale:3",
        "search tale:3",
        "borrowers kokin:689",
        "compare tale:3 古今・恋四・六八九",
        "quotes さむしろに衣かたしきとうち誦じて",
        "similar tale:3",
        "grep さむしろ",
        "show 古今689",
        "export kokin",
        "borrowed tale --no-scan",
    ],
)
def test_commands_write_tables(library, run, tmp_path, command):
    assert run(*command.split(), "--output", tmp_path / "a.xlsx").exit_code == 0
    assert any(SAMUSHIRO in row.values() for row in records((tmp_path / "a.xlsx").read_bytes()))
    assert "--overwrite" in run(*command.split(), "--output", tmp_path / "a.xlsx").stderr


def test_a_bad_line_of_a_file_is_reported_and_the_others_are_written(library, run, tmp_path):
    result = run("show", "--file", "-", "-o", tmp_path / "a.docx", input="古今689\n古今六帖 423\n")
    assert result.exit_code == 1 and "古今六帖" in result.stderr
    assert len(Document(tmp_path / "a.docx").tables[0].rows) == 2


def test_the_csv_of_pairs_keeps_its_columns_and_gains_citations(library, run):
    row = next(csv.DictReader(io.StringIO(run("pairs", "--poem", "tale:3", "--format", "csv").stdout[1:])))
    assert list(row)[:4] == ["borrower", "source", "score", "verdict"]
    assert (row["source_citation"], row["borrower_book"]) == (SAMUSHIRO, "春の巻")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_an_export_with_a_column_of_verdicts_added_is_imported(library, tmp_path, language):
    path = tmp_path / "a.csv"
    found = [honka.pair("tale:3", "kokin:689"), *honka.quotations(limit=1)]
    for pair in found:
        assert honka.export_table([pair], path, language=language, overwrite=True) == 1
        header, row = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")))
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([[*header, "判定"], [*row, "却下"]])
        honka.import_verdicts(path)
    assert [(v.borrower, v.verdict) for v in honka.verdicts()] == [(p.borrower.id, "rejected") for p in found]


def test_python_exports_records_and_refuses_what_is_no_list(judged, tmp_path):
    path = tmp_path / "a.xlsx"
    assert honka.export_table(honka.verdicts(), path, language="ja") == 2
    assert [row["判定者"] for row in records(path.read_bytes())] == ["甲", "乙"]
    assert honka.export_table([], tmp_path / "empty.docx") == 0
    with pytest.raises(honka.HonkaError, match="cannot be made of str"):
        honka.export_table(["kokin:49"], tmp_path / "b.xlsx")


def test_sources_that_are_not_loaded_and_poets_are_exported(japanese):
    honka.add_outside_source("tale:3", "古今六帖 423", text="宇治の川長", commentary="私注")
    row = records(exported(japanese, "/lineage?q=tale:3", "xlsx").content)[-1]
    assert (row["本歌の出典"], row["本歌本文"], row["判定：私注"]) == ("古今六帖 423", "宇治の川長", "本歌")
    [row] = records(exported(japanese, "/sources", "xlsx").content)
    assert (row["典拠"], row["典拠本文"], row["注釈書"]) == ("古今六帖 423", "宇治の川長", "私注")
    assert (
        exported(japanese, "/sources", "docx") and japanese.get("/pairs?counted=1&borrowers=tale").is_success
    )
    [poet] = records(exported(japanese, "/poets?q=貫之", "xlsx").content)
    assert (poet["名前"], poet["和歌"]) == (
        "紀貫之",
        len(records(exported(japanese, "/poets/紀貫之", "xlsx").content)),
    )


def test_the_map_equals_the_views_and_follows_each_verdict(library):
    for verdict in ("honka", "rejected"):
        honka.review("tale:3", "kokin:689", verdict)
        flows = library.execute(
            "SELECT borrower_corpus, source_corpus, expected, confirmed FROM anthology_borrowing"
        )
        assert {(f.borrower, f.source, f.expected, f.confirmed) for f in honka.heat_map().flows} == set(flows)
        poems = library.execute("SELECT id, expected, confirmed FROM most_borrowed LIMIT 7").fetchall()
        assert [(each.id, each.expected, each.confirmed) for each in honka.most_borrowed(7)] == poems


def test_a_citation_in_the_address_keeps_the_request_for_a_file(client):
    response = client.get("/poems/古今689", params={"export": "csv"})
    assert response.url.path == "/poems/kokin:689" and "csv" in response.headers["content-type"]
