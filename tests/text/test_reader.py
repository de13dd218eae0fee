"""Reading with nothing loaded, and with readings that someone gives."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import unidic_lite
from hypothesis import given, settings
from hypothesis import strategies as st

from honka.errors import HonkaError
from honka.text import morae
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import MAX_CHARACTERS, from_words, read
from honka.text.reading import Word
from honka.text.script.kana import UNKNOWN, is_kana

LEXICON = Lexicon()
POEM = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
LINES = ["ここのへの", "にほひなりせば", "さくらばな", "はるしりそむる", "かひやあらまし"]


def spelt(reading):
    """The characters behind each kana."""
    return [reading.spelling(at, at + 1) for at in range(len(reading.kana))]


@pytest.mark.parametrize(
    "text",
    [
        POEM,
        "ここのへのにほひなりせはさくらはなはるしりそむるかひやあらまし",
        "ｺｺﾉﾍﾉﾆﾎﾋﾅﾘｾﾊﾞｻｸﾗﾊﾞﾅﾊﾙｼﾘｿﾑﾙｶﾋﾔｱﾗﾏｼ",
        "ここのへのにほひなりせは゛さくらは\u3099なはるしりそむるかひやあらまし",
        "ここのへの−にほひなりせば／さくらばな　はるしりそむる\nかひやあらまし",
        "九重 の にほひ なり せ ば さくらばな 春 知り そむる かひ や あら まし",
        "こゝのへの匂ひなりせは櫻花春しりそむるかひやあらまし",
        "ここのえのにおいなりせばさくらばなはるしりそむるかいやあらまし",
        "九重の匂なりせば櫻花春知初むる甲斐やあらまし",
        "九重《ここのへ》のにほひなりせば｜桜花《さくらばな》春知りそむるかひやあらまし",
        "九重（ここのえ）のにほひなりせば桜花（さくらばな）春知りそむるかひやあらまし",
        "１２　「九重のにほひなりせば、さくらばな、春知りそむるかひやあらまし。」",
        "kokonoe no nioi nariseba sakurabana haru shirisomuru kai ya aramashi",
        "Kokonohe no nihohi nariseba sakurabana haru sirisomuru kahi ya aramasi",
    ],
)
def test_every_spelling_reads_alike(text):
    assert read(text, LEXICON).lines == LINES


@pytest.mark.parametrize(
    ("text", "kana"),
    [
        ("こゝろ", "こころ"),
        ("ホトヽギス", "ほととぎす"),
        ("たゞ", "ただ"),
        ("つゞく", "つづく"),
        ("ほろ〳〵と", "ほろほろと"),
        ("ほろ／＼と", "ほろほろと"),
        ("しみ／″＼", "しみじみ"),
        ("なが〱し", "ながながし"),
        ("かへす〴〵も", "かへすがへすも"),
        ("遠山々", "とほやまやま"),
        ("一声々々", "ひとこゑひとこゑ"),
        ("吉野ゝ山", "よしののやま"),
        ("ゝ", ""),
        ("ゝ花", "はな"),
        ("かせ゛", "かぜ"),
        ("なが゛め", "ながめ"),
        ("柴の戶", "しばのと"),
        ("髙砂", "たかさご"),
        ("散る覽", "ちるらむ"),
        ("成に鳬", "なりにけり"),
        ("色哉", "いろかな"),
        ("思ひ劔", "おもひけむ"),
        ("<ruby>蛙<rt>かはづ</rt></ruby>飛込む", "かはづとびこむ"),
        ("※［＃「木＋某」、3-上-1］［＃「※［＃「木＋某」、3-上-1］」に傍点］の花", "〓のはな"),
        ("no smoking に", "〓〓〓〓〓〓〓〓〓に"),
        ("秋の夕暮", "あきのゆふぐれ"),
        ("からくれないに水くぐるとは", "からくれなゐにみづくぐるとは"),
        ("九重の□ほひ", "ここのへの〓ほひ"),
    ],
)
def test_marks_and_old_ways_of_writing(text, kana):
    assert read(text, LEXICON).kana == kana


@pytest.mark.parametrize(
    ("text", "characters"),
    [
        ("花…散る", "花 花 散 る"),
        ("山ゟ月", "山 山 ゟ ゟ 月 月"),
        ("かせ゛", "か せ゛"),
        ("すき\u3099", "す き\u3099"),
        ("｜春風《はるかぜ》の", "春 春 風 風 の"),
        ("今日の", "今日 今日 の"),
        ("hana no", "ha na no"),
    ],
)
def test_spans_point_into_the_text_as_typed(text, characters):
    assert spelt(read(text, LEXICON)) == characters.split()


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("花の色は移りにけりないたづらに我が身世にふるながめせしまに", [6, 7, 5, 7, 7]),
        ("春知りそむるかひやあらまし", [7, 7]),
        ("九重のにほひなりせばさくらばな", [5, 7, 5]),
        ("九重のにほひなりせばさくらばな春知り…", [5, 7, 5, 4]),
        ("九重の...", [5]),
        ("うち渡す遠方人に物申す我そのそこに白く咲けるは何の花ぞも", [5, 7, 7, 5, 7, 7]),
        (
            "春されば花咲きにほひ秋されば紅葉散りしき朝には雲居たなびき夕には霧立ちわたる山ぞ恋しき",
            [5, 7] * 4 + [7],
        ),
    ],
)
def test_forms_of_waka(text, sizes):
    assert [len(line) for line in read(text, LEXICON).lines] == sizes


def test_prose_is_cut_into_clauses():
    reading = read("秋の風吹きて、「花も散りぬ」と思す。", LEXICON, "prose")
    assert reading.lines == ["あきのかぜふきて", "はなもちりぬ", "とおぼす"]


@pytest.mark.parametrize(
    ("text", "count"),
    [("明日また", 5), ("明日もまた", 5), ("４時の鐘", 5), ("100年の", 5), ("ﾎﾞｰﾄ漕ぐ", 5), ("きやうの秋", 5)],
)
def test_haiku_are_counted_as_pronounced(text, count):
    words = read(text, LEXICON, "haiku").words
    assert sum(morae.count(morae.pronounce(word)) for word in words) == count


def test_a_haiku_is_not_bent_to_fit():
    assert [len(line) for line in read("秋の空見上げて靴を買いに行った", LEXICON, "haiku").lines] == [5, 7, 6]


def test_letters_are_an_unknown_word():
    words = read("古池やqzx蛙飛び込む水の音", LEXICON, "haiku").words
    assert [(word.surface, word.kana) for word in words if not word.known] == [("qzx", UNKNOWN * 3)]


def test_typed_kana_and_marks_stay():
    assert read("あしびきの山鳥の尾の", LEXICON).kana == "あしびきのやまどりのをの"
    assert read("あいなく袖ぞ濡れにけるらん", LEXICON).kana == "あいなくそでぞぬれにけるらん"


def test_the_users_breaks_and_ruby_win_over_the_metre():
    text = "九重《くぢゆう》のにほひ なりせば さくらばな春 知りそむるかひや あらまし"
    expected = ["くぢゆうのにほひ", "なりせば", "さくらばなはる", "しりそむるかひや", "あらまし"]
    assert read(text, LEXICON).lines == expected


@pytest.mark.parametrize("form", ["waka", "haiku", "prose"])
def test_a_given_reading_wins_and_is_aligned(form):
    reading = read("我が身世に春風吹けば", LEXICON, form, kana="わがみよに はるかぜ ふけば")
    assert reading.lines == ["わがみよに", "はるかぜ", "ふけば"]
    assert "".join(spelt(reading)) == "我が身世に春春風風吹けば"


def test_a_given_reading_gets_lines_by_the_metre():
    kana = "はなのいろはうつりにけりないたづらにわがみよにふるながめせしまに"
    reading = read("花色者移爾家里奈徒爾我身世爾経詠為間爾", LEXICON, kana=kana)
    assert (reading.kana, reading.line_ends) == (kana, (6, 13, 18, 25, 32))


def test_a_sources_words_give_spans_and_lines():
    tokens = "我/わ/代 /が/格助 衣て/ころもで/名 に/に/格助 雪/ゆき/名 は/は/係助 降/ふり/ラ四 つゝ/つつ/接助"
    words = [Word(surface, kana, pos=pos) for surface, kana, pos in (t.split("/") for t in tokens.split())]
    reading = from_words(words)
    assert reading.lines == ["わがころもでに", "ゆきはふりつつ"]
    assert "".join(spelt(reading)) == "我我衣衣衣てに雪雪は降降つゝ"


def test_a_sources_word_may_start_with_a_repeat_mark():
    words = [Word("香", "か"), Word("に", "に"), Word("ゝほひ", "にほひ"), Word("ひ", "ひ"), Word("ゝ", "び")]
    reading = from_words(words)
    assert "".join(spelt(reading)) == "香にゝほひひゝ"
    assert reading.voiced == "香にゝほひひゞ"


def test_too_long_a_text_is_refused():
    with pytest.raises(HonkaError, match="100,000 characters"):
        read("あ" * (MAX_CHARACTERS + 1), LEXICON)


def test_another_unidic_can_be_named(monkeypatch, tmp_path):
    (tmp_path / "和歌 unidic").symlink_to(unidic_lite.DICDIR)
    monkeypatch.setenv("HONKA_UNIDIC", str(tmp_path / "和歌 unidic"))
    assert read("鉛筆", Lexicon()).kana == "えんぴつ"
    monkeypatch.setenv("HONKA_UNIDIC", str(tmp_path))
    with pytest.raises(HonkaError, match="HONKA_UNIDIC"):
        read("鉛筆", Lexicon())


def test_threads_share_a_lexicon():
    texts, shared = [POEM[start:] for start in range(20)] * 4, Lexicon()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: read(text, shared), texts)) == [
            read(text, LEXICON) for text in texts
        ]


PIECES = [
    *"のはがきゃっんーカンヶ花山思吹蛙龘々ゝ〵〓 、1aq゛ゑ",
    "《はな》",
    "（かー）",
    "｜",
    "／＼",
    "けふ",
    "きやう",
    "\ud800",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=45).map("".join) | st.text(max_size=30)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(TEXTS, st.sampled_from(["waka", "haiku", "prose"]), st.none() | TEXTS)
def test_any_text_gives_a_sound_reading(text, form, kana):
    reading = read(text, LEXICON, form, kana)
    assert is_kana(reading.kana.replace(UNKNOWN, ""))
    assert "".join(word.kana for word in reading.words) == reading.kana
    assert len(reading.starts) == len(reading.ends) == len(reading.kana)
    assert all(0 <= start < end <= len(text) for start, end in zip(reading.starts, reading.ends, strict=True))
    assert list(reading.starts) == sorted(reading.starts)
    assert all(start < end for start, end in pairwise((0, *reading.line_ends)))
    assert "".join(reading.lines) == reading.kana
