import pytest

import honka
from honka.api.haiku import haiku_are_ready

SPACE_HAIKU = "宇宙船窓の向かうの青い星"


def test_a_first_use_with_no_network_falls_back_on_the_starter(db, run, tmp_path, monkeypatch):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    assert not haiku_are_ready()
    result = run("haiku", "check", "古池や蛙飛び込む水の音")
    assert "starter-haiku:1" in result.stdout
    assert "honka fetch haiku" in result.stderr
    assert haiku_are_ready()

    honka.remove("starter-haiku")
    assert honka.check_haiku("古池や蛙飛び込む水の音").ok
    with pytest.raises(honka.HonkaError, match="no haiku"):
        honka.similar_haiku("古池や蛙飛び込む水の音")


def test_own_haiku_and_saijiki(starter, run, tmp_path):
    def stored():
        return starter.execute("SELECT kigo, season FROM haiku WHERE corpus = 'club'").fetchall()

    (tmp_path / "club.txt").write_text(SPACE_HAIKU, encoding="utf-8")
    assert run("ingest", str(tmp_path / "club.txt"), "--corpus", "club", "--form", "haiku").exit_code == 0
    assert stored() == [(None, None)]
    assert honka.check_haiku(SPACE_HAIKU).nearest.id == "club:1"
    assert len(honka.similar_haiku("古池や", within=["club"]).results) == 1

    table = "季語,読み,季節,傍題\n宇宙船,ウチュウセン,晩冬,ロケット、宙船\n\n蛙,,無季,\n"
    (tmp_path / "歳時記.csv").write_text(table, encoding="cp932")
    assert run("haiku", "saijiki", str(tmp_path / "歳時記.csv")).exit_code == 0
    assert stored() == [("宇宙船", "冬")]
    assert honka.check_haiku("ロケットの音").season == "冬"
    assert honka.check_haiku("古池や蛙飛び込む水の音").kigo == ()
    assert [(entry.reading, entry.source) for entry in honka.list_kigo("宇宙")] == [
        ("うちゅうせん", "歳時記")
    ]

    assert run("haiku", "saijiki", "--remove", "歳時記").exit_code == 0
    assert stored() == [(None, None)]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("word,season\n桜,spring\n梅,monsoon\n", "line 3.*not a season"),
        ("word,reading\n桜,さくら\n", "season"),
        ("word,reading,season\n桜,桜,春\n", "kana alone"),
    ],
)
def test_a_bad_saijiki_loads_nothing(starter, tmp_path, table, cause):
    (tmp_path / "bad.csv").write_text(table, encoding="utf-8")
    with pytest.raises(honka.HonkaError, match=cause):
        honka.load_saijiki(tmp_path / "bad.csv")
    assert starter.execute("SELECT DISTINCT source FROM kigo").fetchall() == [("model-written",)]


def test_a_saijikis_readings_are_used_and_unused_columns_named(starter, run, tmp_path):
    (tmp_path / "mine.csv").write_text("kigo,pronunciation,season,memo\n海髪,うご,春,x\n", encoding="utf-8")
    assert "memo" in run("haiku", "saijiki", str(tmp_path / "mine.csv")).stderr
    result = honka.check_haiku("海髪干すや浜の小屋より波の音")
    assert (result.lines[0], result.headwords, result.season) == ("うごほすや", ("海髪",), "春")


def test_a_saijikis_readings_reach_stored_haiku_until_it_is_removed(starter, tmp_path):
    def load(corpus, text):
        (tmp_path / f"{corpus}.txt").write_text(text, encoding="utf-8")
        honka.ingest_files(tmp_path / f"{corpus}.txt", corpus, form="haiku")

    def first_lines():
        rows = starter.execute("SELECT lines[1] FROM haiku WHERE text LIKE '海髪%' ORDER BY corpus")
        return [line for (line,) in rows]

    load("before", "海髪干すや浜の小屋より波の音")
    [unaided] = first_lines()
    (tmp_path / "mine.csv").write_text("季語,読み,季節\n海髪,おご,春\n", encoding="utf-8")
    honka.load_saijiki(tmp_path / "mine.csv")
    load("later", "海髪干すや岬に続く道白し")
    assert first_lines() == ["おごほすや"] * 2 != [unaided] * 2
    honka.remove_saijiki("mine")
    assert first_lines() == [unaided] * 2


def test_a_saijikis_reading_wins_over_the_usual_one_unless_the_metre_forbids(starter, tmp_path):
    (tmp_path / "mine.csv").write_text("季語,読み,季節\n蛙,かえる,春\n牡丹,ぼうたん,夏\n", encoding="utf-8")
    honka.load_saijiki(tmp_path / "mine.csv")
    assert honka.check_haiku("古池や蛙飛び込む水の音").lines[1] == "かえるとびこむ"
    assert honka.check_haiku("夕暮の庭に大きな牡丹かな").lines[2] == "ぼたんかな"


def test_a_large_saijiki_reads_no_haiku_again(starter, tmp_path, monkeypatch):
    honka.check_haiku(SPACE_HAIKU)
    words = [first + second for first in "山川海空森谷野里田島" for second in "光音色影道風波声"]
    (tmp_path / "big.csv").write_text(
        "季語,季節\n" + "".join(f"{word},春\n" for word in words), encoding="utf-8"
    )
    monkeypatch.setattr("honka.text.reader.haiku.reading.haiku_reading", None)
    assert honka.load_saijiki(tmp_path / "big.csv") == len(words)
    assert all(entry.reading for entry in honka.list_kigo() if entry.source == "big")


def test_haiku_that_an_older_reader_read_are_read_again(starter, tmp_path):
    rows = "text,kana\n古沼や蛙飛びこむ雨の音,\n古井戸や蛙飛びこむ夜の音,ふるゐどやかへるとびこむよるのおと\n"
    (tmp_path / "club.csv").write_text(rows, encoding="utf-8")
    honka.ingest_files(tmp_path / "club.csv", "club", form="haiku")
    starter.execute("UPDATE entry SET kana = replace(kana, 'かはづ', 'かへる') WHERE corpus = 'club'")
    starter.execute("UPDATE haiku_reading SET version = 'old'; DELETE FROM state WHERE name = 'haiku'")
    honka.check_haiku(SPACE_HAIKU)
    found = starter.execute("SELECT kana, lines[2], kigo FROM haiku WHERE corpus = 'club' ORDER BY position")
    assert found.fetchall() == [
        ("ふるぬまやかはづとびこむあめのおと", "かわずとびこむ", "蛙"),
        ("ふるゐどやかへるとびこむよるのおと", "かえるとびこむ", "蛙"),
    ]


def test_a_stored_haiku_is_checked_with_the_reading_that_it_came_with(starter, tmp_path):
    (tmp_path / "club.txt").write_text("明日《あした》もまた同じ道にてほととぎす", encoding="utf-8")
    honka.ingest_files(tmp_path / "club.txt", "club", form="haiku")
    assert honka.check_haiku("club:1").morae == (6, 7, 5)
