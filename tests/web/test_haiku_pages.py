import csv
import io

import pytest

from honka.web.haiku_ruby import with_ruby

FRESH, ALIKE = "校庭に白線引いて秋の風", "校庭に白線引けば秋の風"
CORRECTED = {"q": "旧沼や河津跳込む水乃響", "kana": "ふるいけや かわずとびこむ みずのおと"}


def rubies(page):
    return [(ruby.text, ruby.findtext("rt")) for ruby in page.iter("ruby")]


def test_near_copies_go_by_the_corrected_reading_and_name_the_poet(client):
    nearest = client.page("/haiku", **CORRECTED).find(".//tbody/tr")
    assert "松尾芭蕉" in nearest.text_content() and nearest[-1].text == "0"
    [near] = client.get("/api/haiku/similar", params={**CORRECTED, "top": 1}).json()["results"]
    assert (near["kana_distance"], near["poet"]) == (0, "松尾芭蕉")


def test_only_the_database_says_that_haiku_are_kept(client, library):
    brief = {"count": 2, "seed": 41}
    assert "are kept" not in client.words("/haiku/generate", **brief, kept=1)
    for _ in range(2):
        assert "are kept" in client.post("/haiku/generate", data=brief).text
    stored = library.execute("SELECT count(*) FROM generated_haiku WHERE settings->>'seed' = '41'")
    assert stored.fetchone() == (2,)
    assert "Keep these" not in client.words("/haiku/generate", **brief)


def test_ruby_is_the_reading_that_was_counted(client):
    asked = {"q": "明日また 同じ道ゆく 今日の月", "kana": "あしたまた おなじみちゆく きょうのつき"}
    assert not rubies(client.page("/haiku", **asked, ruby=0))
    page = client.page("/haiku", **asked, ruby=1)
    assert {("明日", "あした"), ("同", "おな"), ("今日", "きょう")} <= set(
        rubies(page.find_class("examined")[0])
    )
    assert rubies(page.find(".//tbody"))
    assert all(map(rubies, client.page("/haiku/generate", count=2, seed=1, ruby=1).find_class("verse")))
    assert ("時雨", "しぐれ") in rubies(client.page("/haiku/kigo", q="時雨", ruby=1))


@pytest.mark.parametrize(
    ("text", "words", "pieces"),
    [
        ("お寺、思ふ", [("お寺", "おてら"), ("思ふ", "おもう")], ["お", "寺てら", "、", "思おも", "ふ"]),
        (
            "蛙《かはづ》 ボート",
            [("蛙《かはづ》", "かわず"), ("ボート", "ぼーと")],
            ["蛙かわず", " ", "ボート"],
        ),
        ("<b>", [], ["<b>"]),
    ],
)
def test_ruby_stands_over_kanji_alone(text, words, pieces):
    assert ["".join(piece) for piece in with_ruby(text, words)] == pieces


def test_the_list_of_kigo(client):
    found = client.page("/haiku/kigo", q="しぐれ", season="winter").findall(".//tbody/tr")
    listed = client.get("/api/haiku/kigo?q=しぐれ&season=winter").json()
    assert [row[0].text_content() for row in found] == [kigo["word"] for kigo in listed] != []
    assert "時雨,しぐれ,冬" in client.get("/haiku/kigo?q=しぐれ&export=csv").text
    assert client.page("/haiku/kigo").find(".//a[@rel='next']") is not None
    assert "No kigo matches" in client.words("/haiku/kigo", q="qqq")
    assert "not a season" in client.words("/haiku/kigo", 400, season="monsoon")


def test_a_visitor_who_may_only_read_checks_a_pasted_contest(library, visitor):
    client = visitor(read_only=True)
    lines = [f"1\t{FRESH}\t<b>山田</b>", f"2\t{ALIKE}\t鈴木", "3\t冬の朝パン屋の窓の曇りをり\t佐藤"]
    address = client.post("/haiku/contest", files={"text": (None, "\r\n".join(lines))}).url.path
    rows = client.page(address).findall(".//tbody/tr")
    assert len(rows) == 3 and "<b>山田</b>" in rows[0].text_content()
    assert f"Near No. 2, at distance 2: {ALIKE} 鈴木" in " ".join(rows[0].text_content().split())
    assert len(client.page(address, flagged=1).findall(".//tbody/tr")) == 2
    assert rubies(client.page(address, ruby=1))
    saved = client.get(address, params={"export": "csv", "lang": "ja"}).content.decode("utf-8-sig")
    assert [row["判定"] for row in csv.DictReader(io.StringIO(saved))] == ["適合"] * 3


def test_a_contest_from_a_file_or_by_the_api(client):
    data = f"俳句,作者\n{FRESH},山田\nhello,佐藤\n".encode("cp932")
    words = client.post("/haiku/contest", files={"file": ("応募.csv", data)}).text
    assert FRESH in words and "could not be checked: 1" in words
    answer = client.post("/api/haiku/contest", json={"lines": [FRESH, ALIKE]}).json()
    assert [entry["similar_entries"][0]["id"] for entry in answer["entries"]] == ["entry:2", "entry:1"]


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [("", 400, "neither"), (f"{FRESH}\n" * 2001, 400, "2,000"), ("あ" * 400_000, 413, "1 MB")],
    ids=["nothing", "too many", "too large"],
)
def test_a_contest_that_is_refused(client, text, status, cause):
    response = client.post("/haiku/contest", files={"text": (None, text)})
    assert response.status_code == status and cause in response.text


def test_results_that_the_server_has_forgotten(client):
    assert "no longer" in client.words("/haiku/contest/0123456789abcdef", 404)
