"""A scholar's work from a spreadsheet to a table for an article, in Japanese, in each browser."""

import time
from contextlib import suppress

import docx
import pytest
import xlsxwriter

import honka
from honka.web.access import Access
from tests.web.browsers import Chromium, Firefox, serving

ROWS = [
    ["家集抄"],
    ["番号", "詠草", "詠者名"],
    [1, "さむしろに衣かたしき幾夜へぬ誰を待つらむ宇治の川長", "試作者"],
    [2, "九重のにほひなりせばさくらばな春知りそむるかひやあらまし", "同"],
]


class Scholar:
    def __init__(self, browser):
        self.browser = browser

    def __getattr__(self, name):
        return getattr(self.browser, name)

    def until(self, condition):
        """A page may be replaced in the middle of a question, which is then asked again."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with suppress(Exception):
                if self.value(f"document.readyState == 'complete' && !!({condition})"):
                    return
            time.sleep(0.05)
        pytest.fail(f"{condition} is false on: {self.value('document.body.innerText')}")

    def sees(self, words):
        self.until(f"document.querySelector('main').innerText.includes({words!r})")

    def onward(self, action, *arguments):
        """Do something that leads to another page, and wait for that."""
        self.value("window.left = true")
        action(*arguments)
        self.until("!window.left && document.readyState == 'complete'")

    def follow(self, selector):
        self.onward(self.click, selector)


@pytest.fixture(params=[Chromium, Firefox])
def scholar(request, starter, tmp_path):
    access = Access()
    with serving(access) as site, request.param.open(tmp_path) as browser:
        browser.go(f"{site}/?token={access.token}")
        yield Scholar(browser)


def test_from_a_spreadsheet_to_an_article(scholar, tmp_path):
    load_and_scan(scholar, tmp_path / "家集.xlsx")
    judged = review_with_an_input_method(scholar)
    compare_and_cite(scholar)

    scholar.follow("a[href^='/poets/']")
    scholar.sees("古今六帖 423")
    scholar.follow("#sources h2 a")
    [table] = docx.Document(scholar.download("a[href*='export=docx']")).tables
    rows = ["\n".join(cell.text for cell in row.cells) for row in table.rows]
    [own] = [row for row in rows if honka.poem(judged).citation in row]
    assert "判者：本歌（二句を取る）" in own
    assert [row for row in rows if "古今六帖 423" in row and "甲注：本歌" in row]
    assert any(run.bold for cell in table.rows[1].cells for each in cell.paragraphs for run in each.runs)


def load_and_scan(scholar, path):
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for at, row in enumerate(ROWS):
            sheet.write_row(at, 0, row)
    scholar.follow("nav a[href='/corpora']")
    scholar.follow("nav a[href='/upload']")
    scholar.attach("[name=file]", path)
    scholar.follow("button.primary")
    scholar.sees("どの列が歌の本文か分かりません")
    scholar.choose("#column2", "text")
    scholar.choose("#column3", "poet")
    scholar.type("[name=year]", "正安二年")
    scholar.follow("button.primary")
    scholar.sees("ここのへの にほひなりせば")
    scholar.follow("button[name=load]")
    scholar.sees("読み込みました")
    assert (honka.poem("家集:2").poet, honka.poem("家集:2").year) == ("試作者", 1300)
    scholar.follow("button.primary")
    scholar.sees("走査が終わりました")
    scholar.follow("main a[href^='/review']")


def review_with_an_input_method(scholar):
    """Digits choose a conversion, Escape takes one back and Enter accepts it. None is a review key then."""
    [first], _ = honka.review_queue(1, corpus="家集")
    scholar.type("[name=reviewer]", "判者")
    scholar.press("Escape")
    scholar.press("n")
    scholar.value("window.keys = [], addEventListener('keydown', (key) => keys.push(key.isComposing))")
    for key, shown in (("n", "にく"), (" ", "肉"), ("Escape", "にく"), ("j", "にくじ"), ("2", "二句を取る")):
        scholar.compose(key, shown)
    scholar.commit("Enter", "二句を取る")
    scholar.until("keys.length == 6 && document.getElementById('note').value == '二句を取る'")
    assert scholar.value("keys.slice(1)") == [True] * 5
    assert scholar.value("document.activeElement.id") == "note" and not honka.verdicts()
    scholar.press("Enter")
    scholar.onward(scholar.press, "1")
    [given] = honka.verdicts()
    assert (given.borrower, given.verdict, given.note) == (first.borrower.id, "honka", "二句を取る")
    return given.source


def compare_and_cite(scholar):
    scholar.follow("nav a[href='/compare']")
    scholar.type("[name=borrower]", "古今集 一")
    scholar.type("[name=source]", ROWS[3][1])
    scholar.follow("button.primary")
    scholar.sees("年代が合いません")
    scholar.follow("a[data-key=s]")
    assert not scholar.value("!!document.getElementById('dates')")
    scholar.type("[name=commentary]", "乙注")
    scholar.follow("button[value=related]")
    scholar.sees("乙注")
    assert honka.pair("家集:2", "kokin:1").opinions[0].citation == "乙注"

    scholar.type(".two-poems [name=source]", "古今六帖 423")
    scholar.follow(".two-poems button")
    scholar.type("[name=commentary]", "甲注")
    scholar.follow("button[value=honka]")
    scholar.sees("未収録の典拠")
