from urllib.parse import quote

import pytest

import honka

QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
MARKUP = quote('"><img src=x onerror="alert(1)">')
PAGES = [
    "/",
    f"/search?q={QUERY}{MARKUP}&top=2",
    f"/search?q=kokin:49&kana={MARKUP}&in={MARKUP}&method={MARKUP}",
    "/search?q=さむしろ…",
    "/borrowers?q=kokin:689&in=tale",
    "/similar?q=宇治で人を待つ&in=tale",
    f"/concordance?q=御文&line=1&poet={MARKUP}",
    "/concordance?q=御文",
    f"/concordance?q=の&near=御文&word={MARKUP}",
    "/concordance?q=まつ",
    "/words?q=待つ",
    "/words?q=待つ&by=poet",
    f"/words?q=待つ&book={MARKUP}&pos={MARKUP}",
    "/words/collocates?q=待つ",
    "/words/keywords?in=tale",
    "/words/list?in=tale",
    "/prose",
    f"/prose?q=闇はあやなし梅の花とて</textarea>{MARKUP}",
    "/texts/tale?translation=1",
    "/poems/tale:2",
    "/poems/tale:3",
    "/poems/kokin:41",
    f"/poems/{MARKUP}",
    "/review",
    "/review?kind=quotation",
    f"/review?corpus={MARKUP}",
    "/pair?borrower=tale:3&source=kokin:689",
    "/pairs?borrowers=tale",
    "/map",
    "/lineage?q=kokin:689",
    f"/haiku?q=古池や{MARKUP}",
    f"/haiku/generate?kigo={MARKUP}",
    f"/haiku/kigo?q={MARKUP}&category={MARKUP}",
    "/corpora",
    "/docs",
    "/sign-in",
]


def marks(element):
    return [mark.text_content() for mark in element.iter("mark")]


@pytest.mark.parametrize("address", PAGES)
@pytest.mark.parametrize("view", ["honka_lang=en", "honka_lang=ja; honka_vertical=1; honka_ruby=1"])
def test_every_page_is_escaped_self_contained_labelled_and_citable(client, address, view):
    client.cookies.update(dict(cookie.split("=") for cookie in view.split("; ")))
    status = client.get(address).status_code
    page = client.page(address, status)
    assert status in (200, 400, 404)
    assert page.get("lang") == view[11:13]
    assert not page.xpath("//img | //*[@onerror] | //*[@style] | //style | //script[not(@src)]")
    links = [link for element, _, link, _ in page.iterlinks() if element.get("class") != "permalink"]
    assert [link for link in links if link[:1] not in "/?#" or link[:2] == "//"] == []
    assert len(page.findall(".//h1")) == 1
    assert not page.xpath(
        "(//input[@type != 'hidden' or not(@type)] | //select | //textarea)"
        "[not(ancestor::label) and not(@id = //label/@for)]"
    )
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    if status == 200 and address != "/sign-in":
        [permalink] = page.find_class("permalink")
        assert permalink.get("href").startswith("http://127.0.0.1:8000/")


def test_a_search_marks_the_shared_words_in_both_poems_in_one_colour(client):
    first = client.page("/search", q=QUERY).find_class("results")[0][0]
    assert "kokin:49" in first.text_content() and "probability" in first.text_content()
    mine, theirs = (
        {mark.text: mark.getparent().get("class") for mark in figure.iter("mark")}
        for figure in first.iter("figure")
    )
    assert mine["春知りそむる"] == theirs["春知りそむる"] != mine["さくらばな"] == theirs["桜花"]
    assert "line 4 here, 2 there" in first.text_content()


def test_a_corrected_reading_is_used_and_survives_in_the_permalink(client):
    kana = "ここのへの にほひなりせば さくらばなはる しりそむる かひやあらまし"
    page = client.page("/search", q=QUERY, kana=kana, lang="ja", top=3)
    address = page.find_class("permalink")[0].get("href")
    assert "lang" not in address
    again = client.page(address)
    assert again.get_element_by_id("kana").text == kana
    assert again.find_class("verse")[0][2].text_content() == "さくらばな春"


def test_the_citation_credits_the_corpora_shown(client):
    assert "By <img" in client.page("/poems/tale:3").find_class("citation")[0].text_content()
    assert (
        "By <img" not in client.page("/search", q=QUERY, **{"in": "kokin"}).find(".//footer").text_content()
    )


def test_language_comes_from_the_browser_until_it_is_chosen(client):
    client.headers["Accept-Language"] = "fr, ja;q=0.8, en;q=0.5"
    assert client.page("/").get("lang") == "ja"
    client.page("/", lang="en")
    assert client.page("/corpora").get("lang") == "en"
    assert client.page("/poems/古今49", lang="ja").get("lang") == "ja"


def test_a_poem_page(client, library):
    library.execute(
        "INSERT INTO variant SELECT pk, 1, 5, '宇治の玉姫', 'うぢのたまひめ', 'うちのたまひめ', 'イ' "
        "FROM entry WHERE id = 'kokin:689'"
    )
    try:
        assert client.get("/poems/古今689").url.path == "/poems/kokin:689"
        page = client.page("/poems/kokin:689")
    finally:
        library.execute("DELETE FROM variant WHERE text = '宇治の玉姫'")
    assert "宇治の玉姫" in page.find_class("facts")[0].text_content()
    assert "tale:3" in page.get_element_by_id("borrowers").text_content()
    assert "kokin:689" in client.page("/poems/tale:3").get_element_by_id("honka").text_content()
    assert "あやなし" in "".join(marks(client.page("/poems/kokin:41").get_element_by_id("quoted")))


def test_a_poem_page_shows_structure_voicing_and_own_columns(starter, visitor, tmp_path):
    path = tmp_path / "poems.csv"
    path.write_text(
        "和歌,部立,詞書,<i>歌題\n夕されば野辺の松虫声たえて霜置きそむる深草の里,秋歌下,,\n"
        "ひさかたのひかりのとけきはるのひにしつこころなくはなのちるらむ,秋歌下,返し,<b>落花\n",
        encoding="utf-8",
    )
    honka.ingest_files(path, "mine")
    client = visitor()
    [facts] = client.page("/poems/mine:2", lang="en").find_class("facts")
    for shown in (
        "のどけき",
        "marks are inferred",
        "Generated.",
        "秋下 autumn",
        "mine:1",
        "<i>歌題",
        "<b>落花",
    ):
        assert shown in facts.text_content()
    assert client.get("/api/poems/mine:2").json()["extra"] == {"<i>歌題": "<b>落花"}
    assert "mine:2" in client.page("/poems/mine:1").find_class("facts")[0].text_content()


def test_the_concordance_is_blind_to_spelling_and_has_pages(client):
    assert "宇治の橋姫" in marks(client.page("/concordance", q="うちのはしひめ", line="", poet=""))
    first, second = (client.page("/concordance", q="の", page=number) for number in (1, 2))
    assert len(marks(first)) == 50 and first.xpath("//a[@rel='next']") and second.xpath("//a[@rel='prev']")
    assert "Nothing more holds" in client.words("/concordance", q="ぽぽぽ")


def test_a_poet_is_found_by_any_name_and_dates_the_poem(client, with_copies):
    honka.review("shinkokin:420", "kokin:689", "honka", reviewer="test")
    for words in (
        client.words("/concordance", q="さむしろ", poet="權中納言定家"),
        client.words("/pairs", poet="京極黄門"),
    ):
        assert "藤原定家" in words and "no poet recorded" in words
    assert "1177–1205" in client.words("/poems/shinkokin:420")


def test_the_reader_marks_quotations_until_they_are_rejected(client):
    passage = client.page("/texts/tale").find_class("passage")[0]
    assert "あやなし" in "".join(marks(passage.find("div")))
    assert passage.xpath(".//a[@href='/poems/kokin:41']")
    honka.review("tale:1", "kokin:41", "rejected")
    assert not client.page("/texts/tale").xpath("//a[@href='/poems/kokin:41']")


def test_a_pasted_passage_is_marked(client):
    page = client.page("/prose", q="いと暗ければ、春の夜の闇はあやなし梅の花と口ずさみて帰りぬ。")
    assert "あやなし" in "".join(marks(page.find_class("passage")[0].find("div")))
    assert page.xpath("//a[@href='/poems/kokin:41']")


def test_the_heat_map_leads_to_its_pairs(client):
    [cell] = client.page("/map").xpath("//table//a[@href='/pairs?borrowers=tale&counted=1&in=kokin']")
    assert float(cell.text) > 0
    assert "kokin:689" in client.words(cell.get("href"))


def test_the_lineage_runs_from_older_to_later(client):
    rows = client.page("/lineage", q="古今689").xpath("//svg//a")
    assert [rows[0].get("href"), rows[-1].get("href")] == ["/poems/kokin:689", "/poems/tale:3"]
    places = [float(row.find("circle").get("cx")) for row in rows]
    assert places == sorted(places) and places[0] < places[-1]


def test_a_haiku_is_checked_and_set_beside_its_nearest(client):
    page = client.page("/haiku", q="古池や蛙飛び込む水の音")
    assert [count.text for count in page.xpath("//ol[@class='morae']//b")] == ["5", "7", "5"]
    [failed] = page.find_class("broken")
    assert "edit distance" in failed.text_content()
    assert page.xpath("//tbody/tr")[0].text_content().startswith("古池や")


def test_written_haiku_have_a_stable_address_and_are_stored_only_when_asked(client, library):
    def stored():
        return [text for (text,) in library.execute("SELECT text FROM generated_haiku")]

    before = stored()
    address = str(client.get("/haiku/generate?count=2&season=winter&kigo=&opening=").url)
    assert "seed=" in address
    page = client.page(address)
    haiku = [verse.text_content() for verse in page.find_class("verse")]
    assert len(haiku) == 2 and stored() == before
    client.post("/haiku/generate", data=dict(page.forms[-1].form_values()))
    assert sorted(stored()) == sorted(before + haiku)


def test_pages_say_what_to_do_before_a_scan_or_without_prose(starter, visitor):
    client = visitor()
    for address in ("/review", "/map", "/pairs"):
        assert client.page(address).xpath("//main//a[@href='/scan']")
    for address in ("/prose", "/poems/kokin:41"):
        assert client.page(address).xpath("//main//a[@href='/catalogue']")
    assert "shinkokin:420" in client.words("/poems/kokin:689")


def test_pages_say_what_to_do_with_nothing_loaded(db, visitor):
    client = visitor()
    assert "honka fetch" in client.words("/search", 400, q=QUERY)
    assert "Fetch the Hachidaishū" in client.words("/corpora")
    assert "Fetch the Hachidaishū" in client.words("/concordance", q="さくら")


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/search?q=月", 400, "too short"),
        ("/search?q=kokin:49&top=101", 422, "top: Input should be less than or equal to 100"),
        ("/search?q=%00", 400, "NUL"),
        ("/poems/%00", 400, "NUL"),
        ("/poems/kokin:0", 404, "no number 0"),
        ("/texts/hachidaishu", 404, "several corpora"),
        ("/lineage?q=tale:1", 400, "only a waka"),
        ("/pair?borrower=kokin:1&source=kokin:1", 400, "the same poem"),
        ("/haiku/generate?count=21", 422, "count"),
        ("/nowhere", 404, "no page"),
    ],
)
def test_a_failure_is_a_page_with_its_cause(client, address, status, words):
    assert words in client.words(address, status)


def test_a_fault_shows_no_details(client, monkeypatch):
    monkeypatch.setattr("honka.web.pages.search.search", lambda *_, **__: {}["secret"])
    lenient = type(client)(client.app, str(client.base_url), raise_server_exceptions=False)
    lenient.cookies = client.cookies
    response = lenient.get("/search?q=x")
    assert response.status_code == 500 and "report it" in response.text and "secret" not in response.text
    assert "content-security-policy" in response.headers
