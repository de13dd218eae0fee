"""Long pastes on the Prose page and in the API."""

PLAIN = "その日は、御方々に御文たてまつりたまひて、夕つ方、内裏に参りたまひぬ。\r\n"
PLUM = "「春の夜の闇はあやなし」と口ずさびて立ちたまひぬ。\r\n"
MOON = "「月やあらぬ春や昔の」とうち誦じたまふ。"


def test_a_long_paste_is_read_to_its_end(client):
    text = (PLUM + PLAIN * 12) * 12 + MOON
    assert len(text) > 5000
    glosses = client.page("/prose", q=text).xpath("//ul[@class='glosses']/li/a[1]/@href")
    assert glosses == ["/poems/kokin:41"] * 12 + ["/poems/kokin:747"]


def test_the_api_lists_quotations_in_the_order_of_the_text(client):
    answer = client.get("/api/quotes", params={"q": PLUM + PLAIN * 3 + MOON + PLAIN + PLUM, "top": 1}).json()
    assert [found["id"] for found in answer["quotations"]] == ["kokin:41", "kokin:747", "kokin:41"]
    assert len(answer["results"]) == 1 and "2 in all" in answer["notes"][-1]


def test_a_paste_past_the_limit_stays_in_its_form(client, monkeypatch):
    monkeypatch.setattr("honka.engine.quotes.MAX_CHARACTERS", len(PLAIN) * 2 - 2)
    assert client.page("/prose", q=PLAIN * 2).find_class("passage")
    page = client.page("/prose", 400, q=PLAIN * 2 + MOON)
    assert "at most" in page.text_content() and page.find(".//textarea").text.endswith(MOON)
