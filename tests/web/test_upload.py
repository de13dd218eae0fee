import io

import lxml.html
import pytest
import xlsxwriter

import honka
from honka.schema.locks import lock_for_loading
from honka.web import inputs

FIRST, SECOND = (
    "さむしろに衣かたしき幾夜へぬ誰を待つらむ宇治の川長",
    "九重のにほひなりせばさくらばな春知りそむるかひやあらまし",
)
THIRD = "山里の雪の下草もえそめて谷の小川に春風ぞ吹く"


@pytest.fixture
def site(starter, visitor):
    return visitor()


@pytest.fixture
def finished(site, wait_until):
    def finished(page):
        assert "/jobs/" in page.base_url, words(page)
        wait_until(lambda: not site.app.state.jobs.running)
        return site.page(page.base_url)

    return finished


def upload(client, content, name="歌集.csv"):
    sent = {"files": {"file": (name, content)}} if isinstance(content, bytes) else {"data": {"text": content}}
    response = client.post("/upload", **sent)
    return lxml.html.fromstring(response.text, base_url=str(response.url))


def words(page):
    return " ".join(page.find(".//main").text_content().split())


def fields(page):
    return page.xpath("//select[@name='column']/option[@selected]/@value")


def rows(page):
    return [" ".join(row.text_content().split()) for row in page.xpath("//ul[@aria-labelledby='rows']/li")]


def test_a_column_is_corrected_and_nothing_is_loaded_unseen(site, finished):
    page = upload(site, f"No.,詠草,作者,詠者名\n1,{FIRST},校訂者,甲\n2,junk,校訂者,乙\n".encode("cp932"))
    assert "which column holds the poems" in words(page) and fields(page) == [
        "number",
        "extra",
        "poet",
        "extra",
    ]
    page = site.submit(page, column=["number", "text", "poet", "extra"])
    assert "Poet: 校訂者" in rows(page)[0] and "line 3" in words(page)
    page = site.submit(page, "Load", column=["number", "text", "extra", "poet"], year="建久元年")
    assert "Check the result" in words(page) and "Poet: 甲 作者: 校訂者" in rows(page)[0]
    assert "Nothing was loaded" in words(finished(site.submit(page, "Load")))
    assert "歌集" not in [corpus.name for corpus in honka.corpora()]

    assert "Rows left out: 1" in words(finished(site.submit(page, "Load", skip_bad_rows="1")))
    poem = honka.poem("歌集:1")
    assert (poem.text, poem.poet, poem.year, poem.extra) == (FIRST, "甲", 1190, {"作者": "校訂者"})


def test_removing_a_judged_poem_waits_for_consent(site, finished, tmp_path):
    (tmp_path / "a.csv").write_text(f"number,text\n1,{FIRST}\n2,{SECOND}\n", encoding="utf-8")
    honka.ingest_files(tmp_path / "a.csv", "mine")
    honka.review("mine:1", "kokin:689", "honka")
    page = upload(site, f"number,text\n2,{SECOND}\n".encode(), "Mine.csv")
    assert "mine is loaded already, with 2 texts" in words(page)
    asked = finished(site.submit(page, "Load", replace="1"))
    assert "(mine:1) that have 1 verdict" in words(asked) and honka.poem("mine:1")
    finished(site.submit(asked, "all the same"))
    assert [text.id for text in honka.read_corpus("mine").texts] == ["mine:2"] and honka.verdicts()
    assert "does not wait for your consent" in words(site.submit(asked, "all the same"))

    assert "Removed." in words(finished(site.submit(site.page("/corpora/remove", corpus="mine"), "Remove")))
    assert "mine" not in [corpus.name for corpus in honka.corpora()]


def test_cells_pasted_from_a_spreadsheet_with_or_without_a_header(site):
    page = site.submit(
        upload(site, f"Dichter\tGedicht\r\n甲\t{FIRST}\r\n"), column=["poet", "text"], headed="1"
    )
    assert len(rows(page)) == 1 and "Poet: 甲" in rows(page)[0] and "cannot be loaded" not in words(page)
    page = site.submit(upload(site, f"甲\t{FIRST}\r\n乙\t{SECOND}"), column=["poet", "text"])
    assert len(rows(page)) == 2 and "Poet: 乙" in rows(page)[1]
    page = upload(site, f"{FIRST}\r\n{SECOND}")
    assert not fields(page) and "ここのへの にほひなりせば" in rows(page)[1]


def test_a_workbooks_sheet_is_chosen(site):
    with xlsxwriter.Workbook(book := io.BytesIO()) as workbook:
        for title, table in (("春", [["和歌"], [THIRD]]), ("恋", [["作者", "和歌"], ["甲", FIRST]])):
            sheet = workbook.add_worksheet(title)
            for at, row in enumerate(table):
                sheet.write_row(at, 0, row)
    page = upload(site, book.getvalue(), "C:\\歌\\book.xlsx")
    assert "book.xlsx has several tables" in words(page)
    page = site.submit(page, sheet="春")
    assert fields(page) == ["text"] and THIRD in rows(page)[0]


@pytest.mark.parametrize(
    ("content", "changes", "said"),
    [
        (b"\x89PNG\0\xff", {}, "is not text"),
        (b"", {}, "is empty"),
        (b"PK\x03\x04 cut off", {}, "workbook"),
        (FIRST, {"corpus": "../etc"}, "cannot name a corpus"),
        (FIRST, {"year": "いつか"}, "is not a year"),
        (FIRST, {"corpus": ""}, "Give the corpus a name"),
    ],
)
def test_a_fault_is_explained_and_offers_no_load(site, content, changes, said):
    page = site.submit(upload(site, content), **changes)
    assert said in words(page) and not page.xpath("//button[@name='load']")


def test_size_limits_and_strangers(site, visitor):
    assert "neither a file nor a text" in words(upload(site, " "))
    assert "up to 10 MB" in words(upload(site, b"a" * (inputs.UPLOAD_BYTES + 2000)))
    page = upload(site, "\n".join([FIRST, SECOND] * 600))
    assert "1,200 to load" in words(page)
    assert site.post(page.base_url, data={"credit": "a" * 70_000}).status_code == 413
    assert "no longer has this file" in site.words("/upload/unknown", 404)
    stranger = visitor(token="correct-horse-battery-staple")
    assert stranger.get(page.base_url).status_code == 403
    assert "Sign in to load" in stranger.words("/upload")


def test_a_waiting_job_keeps_others_out_and_can_be_stopped(site, finished, starter):
    with starter.transaction():
        lock_for_loading(starter)
        preview = upload(site, THIRD)
        running = site.submit(preview, "Load")
        assert running.xpath("//progress") and site.submit(preview, "Load").base_url == running.base_url
        assert "Another load or scan" in site.post("/scan", data={"corpus": ""}).text
        assert "Loading: In progress" in site.words("/search")
        assert "Stopped" in words(finished(site.submit(running, "Stop")))
    assert "mine" not in [corpus.name for corpus in honka.corpora()]


def test_a_fetch_that_fails_says_why(site, finished, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    assert "HONKA_MIRROR lacks" in words(finished(site.submit(site.page("/catalogue"), corpus="tosa")))


def test_a_public_corpus_is_fetched(site, finished, mirror):
    assert "土佐日記" in words(finished(site.submit(site.page("/catalogue"), corpus="tosa")))
    assert "土佐日記 935loaded" in site.words("/catalogue")


def test_a_commentarys_table_is_recorded(site, finished):
    table = "本歌取り,典拠\n新古今420,古今689\n新古今420,古今六帖 423\n".encode("cp932")
    sent = site.post("/sources/table", files={"file": ("注.csv", table)}, data={"commentary": "甲注"})
    assert "Rows changed: 2" in words(finished(lxml.html.fromstring(sent.text, base_url=str(sent.url))))
    assert site.words("/poems/shinkokin:420").count("甲注") == 2


def test_rows_with_ids_go_to_their_own_corpus_and_details_can_be_taken_back(site, finished):
    page = upload(site, "id,詞書\nkokin:1,私の注\n".encode(), "2024.csv")
    assert page.xpath("//input[@name='corpus']/@value") == [""] and "fills in details of 古今" in words(page)
    finished(site.submit(page, "Load"))
    assert honka.poem("kokin:1").headnote == "私の注"
    finished(site.submit(page, "Load", undo="1"))
    assert honka.poem("kokin:1").headnote is None
    assert "a new corpus, my-2024" in words(upload(site, FIRST.encode(), "2024.txt"))
