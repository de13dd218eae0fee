import queue

import pytest
from playwright.sync_api import expect

import honka
from honka.web.access import Access
from honka.web.launch import browser_at
from tests.web.browsers import IME_KEY_CODE, launched_chromium, serving

ACCESS = Access()
QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site():
    with serving(ACCESS) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with launched_chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, site, library):
    """Any script error, refused resource or request to another origin fails the test."""
    contexts, complaints = [], []

    def heed(message):
        if message.type == "error" and "409 (Conflict)" not in message.text:
            complaints.append(message.text)

    def open_at(path, **options):
        contexts.append(browser.new_context(base_url=site, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("console", heed)
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.url.startswith(site) or complaints.append(request.url))
        page.goto(f"/?token={ACCESS.token}")
        page.goto(path)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert complaints == []


def press(page, key):
    page.wait_for_load_state()  # a page shows its text before its script has run
    with page.expect_navigation():
        page.keyboard.press(key)


def standing():
    return [(v.borrower, v.source, v.verdict, v.note) for v in honka.verdicts() if not v.undone_at]


def test_searching_correcting_and_reading_need_no_javascript(open_page):
    page = open_page("/", java_script_enabled=False)
    page.locator("#q").fill(QUERY)
    press(page, "Enter")
    first = page.locator(".results > li").first
    expect(first.locator("mark", has_text="春知りそむる")).to_have_count(2)

    page.get_by_label("Reading").fill("くじゅうの にほひなりせば さくらばな はるしりそむる かひやあらまし")
    page.get_by_role("button", name="Search with this reading").click()
    page.get_by_role("link", name="Ruby").click()
    expect(first.locator("rt").first).to_have_text("くじゅう")
    page.get_by_role("link", name="Vertical").click()
    expect(first.locator(".verse").first).to_have_css("writing-mode", "vertical-rl")
    page.get_by_role("link", name="日本語").click()

    first.get_by_role("link", name="古今和歌集 49").click()
    expect(page.get_by_role("heading", name="この歌を引く散文")).to_be_visible()
    expect(page.locator(".sheet .verse")).to_have_css("writing-mode", "vertical-rl")


def test_the_queue_is_driven_by_the_keyboard_with_undo(open_page):
    first, second, third = ((pair.borrower.id, pair.source.id) for pair in honka.review_queue(3)[0])
    page = open_page("/review")
    for keys in ("n", "1", "2", "Enter"):
        page.keyboard.press(keys)
    assert standing() == []
    press(page, "1")
    press(page, "j")
    press(page, "3")
    assert standing() == [(*first, "honka", "12"), (*third, "rejected", None)]

    press(page, "u")
    expect(page.locator(".judging")).to_contain_text(third[0])
    assert standing() == [(*first, "honka", "12")]
    press(page, "k")
    press(page, "2")
    assert standing()[-1] == (*second, "related", None)
    press(page, "u")
    press(page, "u")
    assert standing() == []


def test_back_and_then_undo_leaves_the_verdict_before_last(open_page):
    page = open_page("/review")
    press(page, "1")
    press(page, "3")
    page.go_back()
    press(page, "u")
    assert standing()[0][2] == "honka"


def test_an_undo_from_an_outdated_page_is_refused(open_page):
    first, second = ((pair.borrower.id, pair.source.id) for pair in honka.review_queue(2)[0])
    page = open_page("/review")
    press(page, "1")
    page.goto("/review?skip=0")  # an address of its own, whose page the browser keeps for Back
    expect(page.locator("#undoable")).to_contain_text(f"{first[0]} and {first[1]}")
    press(page, "3")
    page.go_back()
    expect(page.locator(".judging")).to_contain_text(second[0])
    press(page, "u")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was undone")
    assert standing() == [(*first, "honka", None), (*second, "rejected", None)]

    expect(page.locator("#undoable")).to_contain_text(f"{second[0]} and {second[1]}")
    press(page, "u")
    assert standing() == [(*first, "honka", None)]


def test_a_pairs_page_offers_no_undo_of_another_pair(open_page):
    page = open_page("/pair?borrower=tale:3&source=kokin:689")
    press(page, "1")
    page.goto("/pair?borrower=tale:3&source=kokin:1")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(page, "3")
    page.goto("/pair?borrower=tale:3&source=kokin:689")
    press(page, "u")
    assert standing() == [("tale:3", "kokin:1", "rejected", None)]


def test_a_colleague_who_opens_your_address_has_nothing_to_undo(open_page, site):
    mine = open_page("/review")
    press(mine, "1")
    assert mine.url == f"{site}/review"
    theirs = open_page(mine.url)
    expect(theirs.locator(".judging")).to_be_visible()
    expect(theirs.get_by_role("button", name="Undo")).to_have_count(0)
    expect(theirs.get_by_role("status")).to_have_count(0)
    press(theirs, "3")
    press(mine, "u")
    assert [given[2] for given in standing()] == ["rejected"]


def test_the_link_opens_two_private_sites_in_one_browser(browser, site, library, monkeypatch):
    other, launched = Access(), queue.Queue()
    monkeypatch.setattr("webbrowser.open", launched.put)
    with serving(other) as other_site, browser.new_page() as page:
        assert page.goto(f"{site}/poems/kokin:49").status == 403
        with browser_at(f"{site}/?token={ACCESS.token}"):
            page.goto(launched.get(timeout=60), wait_until="commit")
            expect(page.locator("#q")).to_be_visible()
        assert page.url == f"{site}/"
        assert page.goto(f"{other_site}/poems/kokin:49").status == 403
        assert page.goto(f"{other_site}/poems/kokin:49?token={other.token}").ok
        assert page.goto(f"{site}/poems/kokin:49").ok
        history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
        assert [entry["url"] for entry in history if "token" in entry["url"]] == []


def test_a_copy_is_split_and_joined_from_the_poems_page(open_page, with_copies):
    page = open_page("/poems/copy:1")
    page.get_by_role("link", name="Compare or split").click()
    expect(page.locator(".judging")).to_contain_text("copies of one poem")
    press(page, "2")
    assert honka.poem("copy:1").also_in == ()
    expect(page.locator(".judging")).to_contain_text("nearly the same")
    press(page, "5")
    assert honka.poem("copy:1").also_in == ("kokin:689",)
    press(page, "u")
    assert honka.poem("copy:1").also_in == ()


def test_a_verdict_needs_no_javascript(open_page):
    page = open_page("/poems/tale:3", java_script_enabled=False)
    page.locator("#honka").get_by_role("link", name="Compare").first.click()
    page.get_by_label("Name").fill("判者")
    page.get_by_role("button", name="Honka").click()
    expect(page.get_by_role("status")).to_have_text("Recorded: Honka.")
    expect(page.get_by_label("Name")).to_have_value("判者")
    assert standing() == [("tale:3", "kokin:689", "honka", None)]


def test_a_form_on_another_origin_cannot_give_a_verdict(browser, site, library):
    with browser.new_page() as page:
        page.set_content(
            f'<form method="post" action="{site}/review"><input name="borrower" value="tale:3">'
            '<input name="source" value="kokin:689"><button name="verdict" value="honka">Go</button></form>'
        )
        page.get_by_role("button").click()
        expect(page.get_by_role("alert")).to_contain_text("another site")
    assert standing() == []


def test_the_documentation_can_be_tried_without_the_network(open_page):
    page = open_page("/docs")
    page.locator("#read summary").click()
    page.locator("#read-q").fill("kokin:49")
    with page.expect_response("**/api/read?*") as answer:
        page.locator("#read button").click()
    assert answer.value.json()["lines"][1] == "はるしりそむる"
    assert page.request.get("/favicon.ico").ok


@pytest.mark.parametrize("view", ["lang=en", "lang=ja&vertical=1&ruby=1"])
def test_no_page_is_wider_than_a_phone(open_page, view):
    page = open_page(f"/?{view}", viewport={"width": 360, "height": 700})
    for path in (
        f"/search?q={QUERY}&top=2",
        "/poems/kokin:689",
        "/concordance?q=さむしろ",
        "/words?q=月",
        "/words/keywords?in=kokin",
        "/texts/tale",
        "/review",
        "/map",
        "/lineage?q=kokin:689",
        "/haiku?q=古池や蛙飛び込む水の音",
        "/haiku/kigo?q=時雨",
        "/haiku/contest",
        *("/upload", "/catalogue", "/sources/table", "/poets", "/poets/藤原定家"),
        f"/compare?borrower={QUERY}&source=kokin:49",
    ):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_corrected_reading_stays_until_the_poem_changes(open_page):
    corrected = "くじゅうの にほひなりせば さくらばな はるしりそむる かひやあらまし"
    page = open_page(f"/search?q={QUERY}", java_script_enabled=False)
    expect(page.get_by_label("Method").locator("option")).to_have_text(["honka", "tfidf", "bm25", "nearest"])
    page.get_by_label("Results").select_option("5")
    page.get_by_role("button", name="Find honka").click()
    expect(page.locator(".results > li")).to_have_count(5)
    assert "kana=" not in page.url

    page.get_by_label("Reading").fill(corrected)
    page.get_by_role("button", name="Search with this reading").click()
    page.get_by_label("Results").select_option("20")
    page.get_by_role("button", name="Find honka").click()
    expect(page.locator(".results > li")).to_have_count(20)
    expect(page.get_by_label("Reading")).to_have_value(corrected)
    with page.expect_download() as download:
        page.get_by_role("link", name="Word table").click()
    assert download.value.suggested_filename == "Honkadori.docx"

    page.locator("#q").fill("古今・恋四・六八九")
    press(page, "Enter")
    expect(page.get_by_label("Reading")).to_have_value(" ".join(honka.poem("kokin:689").reading.lines))


def test_a_note_outlasts_a_skip_and_an_undo(open_page):
    page = open_page("/review")
    note = page.locator("#note")

    def write(text):
        note.fill(text)
        page.wait_for_load_state()
        page.keyboard.press("Escape")

    write("一組目")
    press(page, "j")
    expect(note).to_have_value("")
    press(page, "k")
    expect(note).to_have_value("一組目")
    press(page, "1")
    expect(note).to_have_value("")
    write("二組目")
    press(page, "u")
    expect(note).to_have_value("一組目")
    press(page, "2")
    expect(note).to_have_value("二組目")
    assert [given[2:] for given in standing()] == [("related", "一組目")]


def test_every_operation_of_the_reference_can_be_tried(open_page):
    page = open_page("/docs")
    expect(page.locator(".api button:disabled")).to_have_count(0)

    def tried(operation, **values):
        page.locator(f"#{operation} summary").click()
        for name, value in values.items():
            page.locator(f"#{operation}-{name}").fill(value)
        page.locator(f"#{operation} button").click()
        return expect(page.locator(f"#{operation} output"))

    tried("poem", id="古今・春上・四九").to_contain_text('"id": "kokin:49"')
    tried("lineage", id="kokin:689").to_contain_text('"borrower": "tale:3"')
    tried("record", borrower="tale:3", source="古今689", verdict="honka").to_contain_text(
        '"verdict": "honka"'
    )
    tried("undo", number=str(honka.verdicts()[-1].number)).to_contain_text("DELETE")
    assert standing() == []


@pytest.mark.parametrize("ruby", [0, 1])
def test_vertical_poems_are_whole_on_a_small_phone(open_page, starter, tmp_path, ruby):
    choka = "".join(honka.poem("kokin:49").reading.lines[:4]) * 20 + "かひやあらまし"
    (tmp_path / "long.txt").write_text(choka, encoding="utf-8")
    honka.ingest_files(tmp_path / "long.txt", "long")
    page = open_page(f"/?vertical=1&ruby={ruby}", viewport={"width": 320, "height": 600})
    cut_off = """lines => lines.filter(line => {
        const own = line.getBoundingClientRect(), box = line.parentElement.getBoundingClientRect();
        return own.left < Math.max(box.left, 0) - 1 || own.right > Math.min(box.right, innerWidth) + 1;
    }).length"""
    for path in (
        "/poems/long:1",
        "/poems/kokin:689",
        "/pair?borrower=long:1&source=kokin:49",
        "/search?q=新古今420",
    ):
        page.goto(path)
        assert page.locator(".ku").count() >= 5 and page.locator(".ku").evaluate_all(cut_off) == 0, path


def test_the_enter_that_safari_sends_after_a_composition_stays_in_the_note(open_page):
    page = open_page("/review")
    page.keyboard.press("n")
    late = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": IME_KEY_CODE}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", late)
    page.keyboard.press("1")
    expect(page.locator("#note")).to_have_value("1")
    assert standing() == []


def test_a_paste_past_the_limit_is_refused_and_never_cut(open_page):
    page = open_page("/prose")
    page.locator("#q").fill("あ" * 20_001)
    assert len(page.locator("#q").input_value()) == 20_001
    assert "20,000" in page.locator("#q").evaluate("field => field.validationMessage")
    page.locator("#q").fill("とて、\n" * 2500 + "「春の夜の闇はあやなし」と口ずさびたまふ。")
    page.locator("form.ask button").click()
    expect(page.locator(".glosses a[href='/poems/kokin:41']")).to_be_visible()
