"""How haiku are read. These need no database."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanjize import number2kanji

from honka.haiku.kigo import shipped_kigo
from honka.haiku.kigo_finding import Saijiki
from honka.haiku.scansion import read_haiku, scansion_of
from honka.text import numerals
from honka.text.lexicon import dictionary
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.unidic_file import unidic
from honka.text.reader.haiku.listed import shipped_words
from honka.text.reader.haiku.reading import said_alone
from honka.text.reader.haiku.vocabulary import Vocabulary
from honka.text.reader.haiku.weights import Weights
from honka.text.reader.reader import read
from honka.text.script.kana import is_kana
from honka.text.spoken import Spoken, SpokenWord
from honka.training.haiku_reader.priors import priors
from honka.training.haiku_reader.readings import Example, readings_of
from honka.training.haiku_reader.rebuilding import table_of

LEXICON = Lexicon()


def lines(text, kana=None):
    return " ".join(read_haiku(text, LEXICON, kana).lines)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("秋晴や門の閉まった小学校", "あきばれや もんのしまった しょうがっこう"),
        ("三年生教室の窓春の雲", "さんねんせい きょうしつのまど はるのくも"),
        ("春の雨隣の母の笑ひ声", "はるのあめ となりのははの わらいごえ"),
        ("梅一輪一輪ほどの暖かさ", "うめいちりん いちりんほどの あたたかさ"),
        ("牡丹散りて畳に残る夕日かな", "ぼたんちりて たたみにのこる ゆうひかな"),
        ("綿の如き雲の流るる花野かな", "わたのごとき くものながるる はなのかな"),
    ],
)
def test_no_reading_is_invented_for_the_metre(text, reading):
    assert lines(text) == reading


@pytest.mark.parametrize(
    ("text", "kana"),
    [
        ("1,000年の", "せんねんの"),
        ("1匹の", "いっぴきの"),
        ("10分の休み", "じゅっぷんのやすみ"),
        ("三年生", "さんねんせい"),
        ("二十五メートル", "にじゅうごめえとる"),
    ],
)
@pytest.mark.parametrize("form", ["haiku", "waka"])
def test_numbers_take_their_counters(text, kana, form):
    assert read(text, LEXICON, form).kana == kana


@pytest.mark.parametrize(
    ("number", "counter", "kana"),
    [
        ("三", "本", "さんぼん"),
        ("四", "本", "よんほん"),
        ("六百", "匹", "ろっぴゃっぴき"),
        ("四", "分", "よんぷん"),
        ("二十四", "時", "にじゅうよじ"),
        ("九", "月", "くがつ"),
        ("二〇二五", "年", "にせんにじゅうごねん"),
        ("四五", "人", "しごにん"),
        ("何", "階", "なんがい"),
        ("廿", "日", "はつか"),
    ],
)
def test_sound_changes_of_counters(number, counter, kana):
    assert numerals.readings(number, counter)[0] == kana


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(1, 10**11), st.sampled_from(["", "本", "回", "年", "人", "歳"]))
def test_every_number_has_a_reading(number, counter):
    found = numerals.readings(number2kanji(number), counter)
    assert found
    assert all(map(is_kana, found))


@pytest.mark.parametrize(
    ("word", "kana"),
    [
        ("暮るる", "くるる"),
        ("高かりけり", "たかかりけり"),
        ("笑ふ", "わらう"),
        ("立寄る", "たちよる"),
        ("ちよつと", "ちょっと"),
        ("枝々", "えだえだ"),
        ("運動靴", "うんどうぐつ"),
        ("ＡＴＭ", "えーてぃーえむ"),
    ],
)
def test_old_spellings_compounds_and_initials(word, kana):
    assert said_alone(word) == kana


def test_the_reading_is_stored_in_historical_kana():
    assert read("古池や蛙飛びこむ水の音", LEXICON, "haiku").lines == [
        "ふるいけや",
        "かはづとびこむ",
        "みづのおと",
    ]


@pytest.mark.parametrize("word", ["スマホ", "デイサービス", "エコバッグ", "カブトムシ", "らんどせる", "SNS"])
def test_everyday_loan_words_are_known(word):
    assert all(each.known for each in read_haiku(f"秋の空{word}の話する", LEXICON).words)


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("秋の空見上げて靴を買いに行った", "modern"),
        ("水鳥の羽音に明くる入江かな", "classical"),
        ("新しい靴を買ったる日永かな", "mixed"),
        ("菜の花の畑の中の一軒家", None),
    ],
)
def test_style(text, style):
    assert read_haiku(text, LEXICON).style == style


def test_another_real_reading_is_named_with_its_count():
    [other] = read_haiku("明日もまた同じ道ゆく秋の風", LEXICON).other_readings
    assert (other.word, other.counted, other.other, other.morae) == ("明日", "あす", "あした", (6, 7, 5))
    assert not read_haiku("明日《あす》もまた同じ道ゆく秋の風", LEXICON).other_readings


def test_a_users_reading_wins_however_unlikely():
    assert lines("故郷《くに》の母秋の便りを待つてをり").startswith("くにのはは ")
    assert (
        lines("古池や蛙飛び込む水の音", "ふるいけやかえるとびこむみずのね")
        == "ふるいけや かえるとびこむ みずのね"
    )


@pytest.mark.parametrize("spelling", ["母", "の", "学校", "笑い", "ハンカチ"])
def test_the_dictionary_file_holds_what_mecab_finds(spelling):
    nodes = (node.split(";", 2) for _, _, node in dictionary.lattice_nodes(spelling))
    by_mecab = {(int(cost), fields) for surface, cost, fields in nodes if surface == spelling}
    assert by_mecab
    assert by_mecab <= {(token.cost, ",".join(token.fields)) for token in unidic().spelt(spelling)}


PIECES = [*"古池や蛙の花三本一っーゝ々 、〓qｶ4龘\x1e", "かな", "けふ", "《かはづ》", "スマホ", "〳〵", "何"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_stored_words_count_as_the_reading_does(text):
    reading = read(text, LEXICON, "haiku")
    direct, stored = (
        scansion_of(reading),
        scansion_of(reading, spoken=Spoken.unpacked(Spoken.of(reading).packed())),
    )
    assert (stored.lines, stored.written, stored.kireji) == (direct.lines, direct.written, direct.kireji)


def test_training_learns_a_reading_from_labels():
    text = "角を見て歩く"

    def chosen(weights):
        found = readings_of(Example(text), Vocabulary(shipped_words(), Weights(weights)))
        return found.paths[0][0].entry.kana

    other = {"かど": "つの", "つの": "かど"}[chosen(priors())]
    fitted = table_of([Example(text, f"{other}をみてあるく", weight=20)], priors()).fit(priors())
    assert chosen(fitted) == other


def test_waka_keep_their_native_numbers():
    assert "かげつ" not in read("ほのかなる三か月の影", LEXICON).kana


def test_a_word_that_nothing_spells_is_no_kigo():
    unwritten = SpokenWord("", "", "はる", "", "名詞", True, 2)
    assert Saijiki(shipped_kigo()).find([unwritten]) == []


def test_historical_kana_need_no_waka():
    assert read("稲妻や闇の方行く五位の声", Lexicon(), "haiku").kana.startswith("いなづまや")
