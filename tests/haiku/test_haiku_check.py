import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import honka
from honka.text import morae

pytestmark = pytest.mark.usefixtures("module_starter")

REST = "山のむかうに鐘の音"


@pytest.mark.parametrize(
    ("text", "kigo"),
    [
        ("夏草や兵どもが夢の跡", "夏草"),
        ("古池や蛙飛び込む水の音", "蛙"),
        ("閑さや岩にしみ入る蝉の声", "蝉の声"),
    ],
)
def test_the_classics_fail_only_as_copies(text, kigo):
    result = honka.check_haiku(text)
    assert (result.morae, result.kigo, result.kireji) == ((5, 7, 5), (kigo,), ("や",))
    assert list(result.reasons) == ["original"]
    assert (result.nearest.text, result.nearest.distance) == (text, 0)


@pytest.mark.parametrize(
    ("line", "kana"),
    [
        ("明日もまた", "あすもまた"),
        ("明日また", "あしたまた"),
        ("４時の鐘", "よじのかね"),
        ("100年の", "ひゃくねんの"),
        ("ポルネッタ", "ぽるねった"),
        ("ﾎﾞｰﾄ漕ぐ", "ぼーとこぐ"),
        ("ラッパ吹く", "らっぱふく"),
        ("シャーベット", "しゃーべっと"),
        ("八重桜", "やえざくら"),
        ("けふの月", "きょうのつき"),
        ("てふてふや", "ちょうちょうや"),
        ("きやうの秋", "きょうのあき"),
    ],
)
def test_first_lines_of_five_morae(line, kana):
    result = honka.check_haiku(line + REST)
    assert (result.lines[0], result.morae) == (kana, (5, 7, 5))


def test_an_unknown_word_is_named_and_counted():
    result = honka.check_haiku("古池やqzx蛙飛び込む水の音")
    assert "qzx" in result.reasons["known_words"]
    assert sum(result.morae) > 17


def test_readings_are_not_bent_to_fit():
    assert honka.check_haiku("秋の空見上げて靴を買いに行った").morae == (5, 7, 6)
    for free_verse in ("咳をしても一人", "分け入つても分け入つても青い山"):
        assert not honka.check_haiku(free_verse).checks["morae"]


@pytest.mark.parametrize("text", ["海暮れて鴨の声ほのかに白し", "海暮れて 鴨の声ほの かに白し"])
def test_a_word_across_a_line_break(text):
    result = honka.check_haiku(text)
    assert (result.text, result.morae) == (text, (5, 7, 5))
    assert "ほのか" in result.reasons["no_straddle"]


def test_the_poets_own_lines_are_counted():
    assert honka.check_haiku("海暮れて 鴨の声 ほのかに白し").morae == (5, 5, 7)


@pytest.mark.parametrize(
    "text",
    [
        "古池や　蛙飛び込む水の音",
        "古池 や 蛙 飛び込む 水 の 音",
        "古池や／蛙飛び込む／水の音",
        "「古池や、蛙飛び込む水の音。」",
        "古池や蛙《かはづ》飛込む水の音",
    ],
)
def test_spacing_and_markup_change_nothing(text):
    result = honka.check_haiku(text)
    assert (result.text, result.lines) == (text, ("ふるいけや", "かわずとびこむ", "みずのおと"))
    assert result.nearest.distance == 0


@pytest.mark.parametrize(
    ("text", "kigo", "season"),
    [
        ("天の川", ["天の川"], "秋"),
        ("秋田の人", [], None),
        ("八重桜見れば彼方も八重桜", ["八重桜", "八重桜"], "春"),
        ("竹の秋", ["竹の秋"], "春"),
        ("涼しき宿", ["涼しき"], "夏"),
        ("遠く霞みて", ["霞み"], "春"),
        ("しぐるゝや", ["しぐるゝ"], "冬"),
        ("山櫻", ["山櫻"], "春"),
        ("秋のくれ", ["秋のくれ"], "秋"),
        ("秋の蚊や", ["秋の蚊"], "秋"),
        ("雁も北へ帰りけり", ["雁"], "春"),
        ("焼栗の", ["焼栗"], "秋"),
        ("花の色", ["花"], "春"),
        ("花嫁の帯", [], None),
        ("人の住むところ", [], None),
        ("町へゆきけり", [], None),
        ("かきかけの手紙", [], None),
        ("ゆきすぎてまた戻りたる町の角", [], None),
        ("ゆきつもる町の灯りの遠くなる", ["ゆき"], "冬"),
        ("これがまあ終の栖か雪五尺", ["雪"], "冬"),
        ("バスを待ち大路の春をうたがはず", ["春"], "春"),
        ("大きくなったね", [], None),
        ("がっこうへいく", [], None),
        ("シャツのボタンを留める", [], None),
        ("あと3ヶ月", [], None),
        ("かきくえば", ["かき"], "秋"),
        ("カブトムシ", ["カブトムシ"], "夏"),
        ("メロンパン", [], None),
        ("秋の金魚", ["秋の金魚"], "秋"),
        ("明日もまた同じ道ゆく秋の風", ["秋の風"], "秋"),
        ("こいのぼり団地の空を泳いでる", ["こいのぼり"], "夏"),
    ],
)
def test_kigo_match_as_words(text, kigo, season):
    result = honka.check_haiku(text)
    assert (list(result.kigo), result.season) == (kigo, season)
    assert result.checks["one_kigo"] == (len(kigo) == 1)


@pytest.mark.parametrize(
    ("text", "kireji"),
    [
        ("降る雪や明治は遠くなりにけり", ("や", "けり")),
        ("遠山に日の当りたる枯野哉", ("かな",)),
        ("犬や猫集まつてくる冬の部屋", ()),
        ("万緑の中や吾子の歯生え初むる", ("や",)),
        ("夕立の来るや軒端の雀かな", ("や", "かな")),
        ("公園の犬や猫たち日向ぼこ", ()),
    ],
)
def test_kireji_are_counted_where_they_cut(text, kireji):
    result = honka.check_haiku(text)
    assert (result.kireji, result.checks["kireji"]) == (kireji, len(kireji) < 2)


def test_every_output_has_the_headword_the_season_and_other_readings(run):
    text = "明日もまた同じ道にてほととぎす"
    shown = run("haiku", "check", text).stdout
    assert all(part in shown for part in ("ほととぎす (時鳥, 夏)", "Season: 夏", "Read as あした", "6-7-5"))
    found = json.loads(run("haiku", "check", text, "--format", "jsonl").stdout)
    assert (found["headwords"], found["season"], found["ok"]) == (["時鳥"], "夏", True)
    assert found["other_readings"] == [
        {"word": "明日", "counted": "あす", "other": "あした", "morae": [6, 7, 5]}
    ]
    [row] = csv.DictReader(
        run("haiku", "check", text, "--format", "csv").stdout.lstrip("\ufeff").splitlines()
    )
    assert (row["headwords"], row["season"]) == ("時鳥", "夏")


def test_a_given_reading_is_counted(run):
    text = "明日もまた同じ道ゆく秋の風"
    assert honka.check_haiku(text).ok
    given = honka.check_haiku(text, "あしたもまた おなじみちゆく あきのかぜ")
    assert (given.morae, given.kigo) == ((6, 7, 5), ("秋の風",))
    from_file = run(
        "haiku",
        "check",
        "--file",
        "-",
        "--format",
        "jsonl",
        input=f"{text}\tあしたもまたおなじみちゆくあきのかぜ\n",
    )
    assert json.loads(from_file.stdout)["morae"] == [6, 7, 5]


@pytest.mark.parametrize(
    ("text", "kana", "cause"),
    [
        ("An old silent pond", None, "not Japanese"),
        ("", None, "not Japanese"),
        ("あ" * 201, None, "200"),
        ("古池や", "古池や", "kana alone"),
    ],
)
def test_what_is_no_haiku_is_refused(text, kana, cause):
    with pytest.raises(honka.HonkaError, match=cause):
        honka.check_haiku(text, kana)


def test_a_file_is_answered_line_by_line(run):
    lines = ["冬の雨団十郎の足場かな", "hello there", "冬の雨団十郎の屋敷かな"]
    result = run("haiku", "check", "--file", "-", "--format", "jsonl", input="\n".join(lines))
    first, bad, third = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert set(bad) == {"query", "error", "code", "params"}
    assert list(first["checks"]) == ["morae", "no_straddle", "known_words", "one_kigo", "kireji", "original"]
    assert (first["ok"], first["morae"], first["lines"][0]) == (True, [5, 7, 5], "ふゆのあめ")
    assert [(entry["id"], entry["distance"]) for entry in third["similar_entries"]] == [("entry:1", 2)]


def test_the_table_says_why_and_prints_no_control_characters(run):
    result = run("haiku", "check", "八重桜見れば\x1b彼方も八重桜")
    assert result.exit_code == 0
    assert "It has 2 kigo" in result.stdout
    assert "\x1b" not in result.stdout
    assert "starter set" in result.stderr


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("古池や蛙かなけりゃっーゝ々〳〵／ 、《》｜〓qｶﾞ４\t\0", max_size=24))
def test_any_text_is_counted_consistently_or_refused(text):
    try:
        result = honka.check_haiku(text)
    except honka.HonkaError:
        return
    assert result.text == text
    assert tuple(map(morae.count, result.lines)) == result.morae
