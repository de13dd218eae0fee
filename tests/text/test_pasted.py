"""Text as it comes from a PDF, a web page or a textbook."""

import random

import pytest

import honka
from honka.errors import HonkaError
from honka.text.lexicon.lexicon import Lexicon
from honka.text.morae import pronounce
from honka.text.reader.reader import read
from honka.text.respelling import in_historical_kana
from honka.text.script.markup import strip_markup
from honka.text.script.normalise import fold, normalise
from honka.text.typed import read_typed

POEM = "人はいさ心も知らず故郷は花ぞ昔の香に匂ひける"
HISTORICAL = "ひとはいさ こころもしらず ふるさとは はなぞむかしの かににほひける"


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon()


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("⼭⾥の⽉の光", "山里の月の光"),
        ("⻘柳", "青柳"),
        ("⻄へ", "西へ"),
        ("⻑⽉《ながつき》", "長月《ながつき》"),
    ],
)
def test_radicals_are_the_kanji_that_they_look_like(lexicon, pasted, meant):
    mine, usual = read(pasted, lexicon), read(meant, lexicon)
    assert (mine.kana, mine.starts, mine.text) == (usual.kana, usual.starts, pasted)
    assert strip_markup(pasted).text == strip_markup(meant).text


def test_no_radical_is_dropped():
    radicals = [
        chr(code) for code in (*range(0x2E81, 0x2E9A), *range(0x2E9B, 0x2EF4), *range(0x2F00, 0x2FD6))
    ]
    assert all(len(fold(radical)) == 1 and fold(radical) > "㏿" for radical in radicals)


@pytest.mark.parametrize(
    ("typed", "text", "kana"),
    [
        ("花々（はな／″＼）", "花々", "はなばな"),
        ("蛙（かわ ず）", "蛙", "かはづ"),
        ("天の川（あまのがは）", "天の川", "あまのがは"),
        ("山の東雲（しののめ）", "山の東雲", "やまのしののめ"),
        ("咲く（さく）花", "咲く花", "さくはな"),
        ("蛙飛び込む（とびこむ）", "蛙飛び込む", "かはづとびこむ"),
        ("匂《にお》ひぬる", "匂ひぬる", "にほひぬる"),
        *(
            (f"蛙{a}かわず{b}", "蛙", "かはづ")
            for a, b in ("≪≫", "[]", "［］", "〔〕", "【】", "〈〉", ("<<", ">>"))
        ),
    ],
)
def test_ruby_in_any_brackets_is_read_once(lexicon, typed, text, kana):
    assert (strip_markup(typed).text, read(typed, lexicon).kana) == (text, kana)


def test_brackets_after_kana_are_text():
    assert strip_markup("花の（いろ）は [はる]").text == "花の（いろ）は [はる]"


@pytest.mark.parametrize(
    ("typed", "kana"),
    [
        ("ほろ～と山吹散るや谷の水", "ほろほろとやまぶきちるやたにのみづ"),
        ("しみ〜と", "しみじみと"),
        ("返す~も", "かへすがへすも"),
        ("春の～秋の", "はるのあきの"),
        ("九重の～", "ここのへの"),
    ],
)
def test_a_wave_repeats_only_where_that_makes_a_word(lexicon, typed, kana):
    assert read(typed, lexicon).kana == kana


def test_a_range_stays_a_range():
    script = normalise("巻1〜3")
    assert (script.chars, script.long_repeats, 2 in script.gaps) == ("巻一三", [], True)


@pytest.mark.parametrize(
    ("note", "character"),
    [
        ("※［＃「臈」の異体字、U+FA1F、12-3］", "\ufa1f"),
        ("※［＃変体仮名あ、U+1B002］", "\U0001b002"),
        ("※［＃半濁点付き平仮名か、1-4-87］", "か\u309a"),
        ("※(「區＋鳥」、第3水準1-94-69)", "鷗"),
        ("※［＃「※［＃「木＋某」、U+6973］＋鳥」、12-3］", "〓"),
        ("※［＃「某」、U+D800］", "〓"),
    ],
)
def test_a_gaiji_note_is_the_character_that_it_names(note, character):
    plain = strip_markup(f"花{note}月")
    assert (plain.text, len(plain.places)) == (f"花{character}月", len(character) + 2)


@pytest.mark.parametrize(
    "note",
    [
        "［＃割り注］一本に峰《みね》［＃割り注終わり］",
        "（［＃割り注］一本に［＃改行］峰［＃割り注終わり］）",
        "［＃ここから割り注］一本に峰［＃ここで割り注終わり］",
        "一本に峰［＃「一本に峰」は割り注］",
        "一二［＃「一二」は行右小書き］",
    ],
)
def test_an_inline_note_is_no_part_of_the_text(note):
    assert strip_markup(f"山のふもと{note}に")[:2] == ("山のふもとに", ())


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("蘭省花時錦帳下 廬山雨夜草庵中", "read.chinese_verse"),
        ("春眠不覚暁、処処聞啼鳥。", "read.chinese_verse"),
        ("廬山雨夜草庵中", "read.chinese_verse"),
        ("春野尓霞多奈妣伎鶯之音曽所聞山乃布毛等尓", "read.kanji_alone"),
    ],
)
def test_kanji_alone_get_no_invented_reading(lexicon, text, code):
    with pytest.raises(HonkaError) as refusal:
        read_typed(text, lexicon)
    assert refusal.value.code == code


def test_kanji_alone_are_read_if_they_are_a_haiku_or_have_a_reading(lexicon):
    assert read_typed("山又山山桜又山桜", lexicon, "haiku").kana.startswith("やま")
    given = "ろざんのあめのよるさうあんのうち"
    assert read_typed("廬山雨夜草庵中", lexicon, kana=given).kana == given


def test_a_search_for_chinese_verse_says_what_it_is(starter, run):
    for command in ("search", "read", "quotes", "similar", "haiku check"):
        assert "Chinese verse" in run(*command.split(), "蘭省花時錦帳下 廬山雨夜草庵中").output


def test_modern_kana_are_respelt_and_historical_kana_are_kept(lexicon):
    assert in_historical_kana(POEM, HISTORICAL.replace("にほひ", "におい"), lexicon) == HISTORICAL
    assert in_historical_kana("今日も水に思ふ", "きょうも/みずにおもう", lexicon) == "けふも/みづにおもふ"
    # A reading of the user's own is respelt too.
    assert in_historical_kana("昨夜の匂ひ", "ゆうべのにおい", lexicon) == "ゆふべのにほひ"
    for kept in (HISTORICAL, HISTORICAL.replace("にほひ", "にほゐ"), HISTORICAL.replace("か", "〓")):
        assert in_historical_kana(POEM, kept, lexicon) == kept


def test_any_lines_in_modern_kana_come_back(lexicon):
    lines = [
        "思ひつつ",
        "今日の夕暮",
        "川の水",
        "匂ひけり",
        "言はねども",
        "恋ひわたるかな",
        "変はらぬ色を",
        "遠き山",
        "会ふことも",
    ]
    chance = random.Random(0)
    for _ in range(30):
        reading = read(" ".join(chance.sample(lines, 4)), lexicon)
        modern = "".join(map(pronounce, reading.words))
        assert read_typed(reading.text, lexicon, kana=modern).key == reading.key


def test_a_reading_in_modern_kana_gives_the_same_results(starter, tmp_path):
    text = "今日もなほ花ぞ昔の香に匂ふ思ひは絶えず故郷の空"
    historical = "けふもなほ はなぞむかしの かににほふ おもひはたえず ふるさとのそら"
    modern = "きょうもなお はなぞむかしの かににおう おもいはたえず ふるさとのそら"
    answers = [honka.search(text, kana=kana) for kana in (historical, modern)]
    assert answers[0].results == answers[1].results
    (path := tmp_path / "mine.csv").write_text(f"歌,読み\n{text},{modern}\n", encoding="utf-8")
    honka.ingest_files(path, "mine")
    assert honka.read("mine:1").lines == historical.split()
    assert honka.ingest_files(path, "mine").loads[0].unchanged == 1


def test_mu_and_u_alternate_in_a_search_and_in_the_concordance(db, tmp_path):
    poems = [
        "名取川瀬々の埋れ木朽ちぬとも恋しき人の名をば流さじ",
        "うばたまの夜の衣をかへしても夢に見えこぬ人ぞつれなき",
    ]
    (path := tmp_path / "mine.txt").write_text("\n".join(poems), encoding="utf-8")
    honka.ingest_files(path, "mine")
    for number, typed in enumerate(("せぜのむもれぎ", "むばたまのよるの"), 1):
        assert honka.search(typed).results[0].id == f"mine:{number}"
        assert honka.grep(typed).total == 1
