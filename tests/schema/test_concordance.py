"""`honka grep`, `concordance()` and `kana_key()`."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import honka
from honka.api.session import loading
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record, Variant
from honka.text.reading import Word
from honka.text.script.kana import katakana, key_of
from honka.text.script.normalise import fold, normalise


def tagged(words):
    """Each word is its spelling, its tag and, unless they are the same, its kana and its lemma."""
    parts = (word.split("/") for word in words.split())
    return tuple(Word(text, (*rest, text)[0], (*rest[1:], text)[0], tag) for text, tag, *rest in parts)


RECORDS = [
    Record("九重の匂ひなりせば櫻花春知りそむるかひやあらまし", "1", poet="紀貫之",
           kana="ここのへの にほひなりせば さくらばな はるしりそむる かひやあらまし"),
    Record("さくらはなちりぬる風のなこりには水なき空に浪そたちける", "2",
           kana="さくらばな ちりぬるかぜの なごりには みづなきそらに なみぞたちける",
           variants=(Variant("雲なき空に", "くもなきそらに", 4, "甲本"),)),
    Record("柴の戶にけふも鴈の聲すなり暁の月髙砂の松", "3",
           kana="しばのとに けふもかりの こゑすなり あかつきのつき たかさごのまつ"),
    Record("あかあかやあかあかあかや月", "4", form="haiku", kana="あかあかや あかあかあかや つき"),
    Record("庭を見れば、桜花散りたり。", "5", form="prose", kana="にはをみればさくらばなちりたり"),
    Record("ほとゝきす旅のそらにも春の山のあは雪つきぬ", "6", words=tagged(
        "ほとゝきす/名/ほととぎす 旅/名/たび の/格助 そら/名 に/格助 も/係助 春/名/はる"
        " の/格助 山/名/やま の/格助 あは/名 雪/名/ゆき つき/カ上二/つき/尽く ぬ/完")),
    Record("郭公はるのよのつきかけ足曵の山のもみちは", "7", words=tagged(
        "郭公/名/ほととぎす はる/名 の/格助 よ/名 の/格助 つきかけ/名/つきかげ 足/名/あし"
        " 曵/カ四/ひき/曳く の/格助 山/名/やま の/格助 もみちは/名/もみぢば")),
    Record("あまのかはあまの釣舟秋はきの梅花ちれはまつやとる松", "8", words=tagged(
        "あま/名 の/格助 かは/名 あま/名 の/格助 釣舟/名/つりぶね 秋はき/名/あきはぎ の/格助"
        " 梅/名/うめ /格助/の 花/名/はな ちれ/ラ四/ちれ/散る は/接助/ば まつ/タ四/まつ/待つ"
        " やとる/ラ四/やどる/宿る 松/名/まつ")),
    Record("秋はやとに五月雨の鐘の音虫のね", "9", words=tagged(
        "秋/名/あき は/係助 やと/名/やど に/格助 五月雨/名/さみだれ の/格助 鐘/名/かね の/格助"
        " 音/名/おと 虫/名/むし の/格助 ね/名")),
]  # fmt: skip


@pytest.fixture(scope="module", autouse=True)
def loaded(module_db):
    with loading() as db:
        load(db, CorpusInfo("mine", "Mine"), RECORDS)


def found(pattern, **filters):
    return [(int(place.id[5:]), place.match) for place in honka.grep(pattern, **filters)]


@pytest.mark.parametrize(
    "pattern", ["さくらばな", "さくらはな", "ｻｸﾗﾊﾞﾅ", "桜花", "櫻花", "桜ばな", "さくら花"]
)
def test_any_spelling_finds_every_spelling_in_sql_too(module_db, pattern):
    expected = [(1, "櫻花"), (2, "さくらはな"), (5, "桜花")]
    assert found(pattern) == expected
    rows = module_db.execute("SELECT id, match FROM concordance(%s)", [pattern]).fetchall()
    assert rows == [(f"mine:{number}", match) for number, match in expected]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("柴の戸", [(3, "柴の戶")]),
        ("雁", [(3, "鴈")]),
        ("高砂", [(3, "髙砂")]),
        ("こえ", [(3, "聲")]),
        ("こゝのへ", [(1, "九重")]),
        ("においなりせば", [(1, "匂ひなりせば")]),
        ("きょうも", [(3, "けふも")]),
        ("きょう", [(3, "けふ")]),
        ("みずなき", [(2, "水なき")]),
        ("haru shirisomuru", [(1, "春知りそむる")]),
        ("名残", [(2, "なこり")]),
        ("余波《なごり》", [(2, "なこり")]),
        ("名凝《なごり》", [(2, "なこり")]),
        ("月", [(3, "月"), (4, "月"), (7, "つき")]),
        ("ち?ぬる", [(2, "ちりぬる")]),
        ("さくら*ちり", [(2, "さくらはなちり"), (5, "桜花散り")]),
        ("あかあか", [(4, "あかあか"), (4, "あかあか")]),
        ("(さくら|あか)", []),
        ("ふぶき", []),
    ],
)
def test_patterns(pattern, expected):
    assert found(pattern) == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("春の夜", [(7, "はるのよ")]),
        ("黄葉", [(7, "もみちは")]),
        ("足引の", [(7, "足曵の")]),
        ("海人の", [(8, "あまの")]),
        ("蜑の釣船", [(8, "あまの釣舟")]),
        ("天の川", [(8, "あまのかは")]),
        ("子規", [(6, "ほとゝきす"), (7, "郭公")]),
        ("尽き", [(6, "つき")]),
        ("秋は", [(9, "秋は")]),
        ("秋は*", [(8, "秋は"), (9, "秋は")]),
        ("宿", [(9, "やと")]),
        ("梅の花", [(8, "梅花")]),
        ("梅花散れば", [(8, "梅花ちれは")]),
        ("音", [(9, "音"), (9, "ね")]),
        ("音《ね》", [(9, "ね")]),
        ("郭", [(7, "郭公")]),
        ("桐", []),
    ],
)
def test_kanji_find_their_word_in_any_spelling_and_nothing_else(module_db, pattern, expected):
    assert found(pattern) == expected
    if "《" not in pattern:
        rows = module_db.execute("SELECT match FROM concordance(%s)", [pattern]).fetchall()
        assert rows == [(match,) for _, match in expected]


def test_kana_find_the_sound_and_group_it_by_word(run):
    groups = [(group.word, group.count, group.tagged) for group in honka.grep("まつ").groups]
    assert groups == [("松", 2, 1), ("待つ", 1, 1)]
    assert [place.word for place in honka.grep("まつ", grouped=True)] == ["松", "松", "待つ"]
    assert found("まつ", word="待つ") == found("まつ", word="待つ《まつ》") == [(8, "まつ")]
    printed = run("grep", "まつ")
    assert "松《まつ》 (2)" in printed.stdout and "2 rest on a source's tags and 1 on" in printed.stderr


def test_a_lemma_finds_every_form(module_db):
    forms = [(2, "ちり"), (5, "散り"), (8, "ちれ")]
    assert [found(word, lemma=True) for word in ("散る", "ちる", "散れ", "chiru")] == [forms] * 4
    assert found("月", lemma=True) == [(3, "月"), (4, "月")]
    assert module_db.execute("SELECT FROM word_concordance('散る', by_lemma => true)").rowcount == 3
    with pytest.raises(honka.HonkaError, match="one word"):
        honka.grep("散*", lemma=True)


def test_two_words_near_each_other():
    [place] = honka.grep("散る", lemma=True, near="梅")
    assert (place.id, place.text[place.near_start : place.near_end]) == ("mine:8", "梅")
    assert [len(honka.grep("梅", near="ちれ", distance=words)) for words in (2, 3)] == [0, 1]
    assert found("郭公", near="郭公") == []


def test_filters():
    assert found("桜花", line=3) == found("桜花", poet="貫之") == [(1, "櫻花")]
    assert found("桜花", as_written=True) == [(1, "櫻花"), (5, "桜花")]
    assert found("つき", line=-1, within="mine") == [(4, "月"), (6, "つき")]
    page = honka.grep("桜花", limit=1, offset=1)
    assert (page.total, [place.id for place in page]) == (3, ["mine:2"])
    assert honka.grep("桜花", offset=9).total == 3


def test_a_variant_matches_across_its_line():
    [place] = honka.grep("なごりにはくもなき")
    assert (place.variant, place.line, place.match, place.after) == ("甲本", 4, "雲なき空に", "浪そたちける")


@pytest.mark.parametrize("pattern", ["", "*?*", "、", "\0", "あ" * 101, "㌖" * 20, "あ*" * 7 + "あ"])
def test_a_pattern_with_nothing_or_too_much_is_refused(pattern):
    with pytest.raises(honka.HonkaError, match="pattern"):
        honka.grep(pattern)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(RECORDS), st.data())
def test_the_cheap_tests_lose_nothing(module_db, record, data):
    """Any stretch of a text, with some of its characters left open."""
    start = data.draw(st.integers(0, len(record.text) - 3))
    chars = list(record.text[start:].replace("、", ""))
    for at in data.draw(st.sets(st.integers(1, len(chars) - 1), max_size=4)):
        chars[at] = data.draw(st.sampled_from("?*"))
    lost = """
        SELECT FROM concordance_pattern(%s), concordance_filter(by_key), entry
        WHERE key ~ by_key AND NOT (length(key) >= least_length AND key ~ excerpt)
    """
    assert not module_db.execute(lost, ["".join(chars)]).rowcount


@pytest.mark.parametrize("pattern", ["月" * 100, "?" * 50 + "月" * 50, "*".join(["桜花" * 7] * 6)])
def test_a_long_pattern_is_tried_only_on_keys_that_pass_a_short_one(module_db, pattern):
    [(size, passing)] = module_db.execute(
        "SELECT length(excerpt),"
        " (SELECT count(*) FROM entry WHERE length(key) >= least_length OR key ~ excerpt)"
        " FROM concordance_pattern(%s), concordance_filter(by_key)",
        [pattern],
    )
    assert size < 300 and passing == 0
    assert not honka.grep(pattern)


def test_the_command(run):
    rows = [json.loads(line) for line in run("grep", "櫻花", "--format", "jsonl").stdout.splitlines()]
    assert all(row["before"] + row["match"] + row["after"] == row["text"] for row in rows)
    assert [row["text"][row["start"] : row["end"]] for row in rows] == ["櫻花", "さくらはな", "桜花"]
    assert "九重の匂ひなりせば 櫻花 春知り" in run("grep", "櫻花").stdout
    nothing = run("grep", "ふぶき")
    assert (nothing.exit_code, nothing.stdout) == (0, "")
    assert "Nothing loaded holds that" in nothing.stderr


@pytest.mark.parametrize("pattern", ["さくらばな", "桜花", "においなりせば", "さく?ばな*しりそむる"])
def test_the_index_narrows_the_search_and_loses_nothing(module_db, pattern):
    query = "SELECT by_key, concordance_likes(by_key) FROM concordance_pattern(%s)"
    [(regex, likes)] = module_db.execute(query, [pattern])
    with module_db.transaction():
        module_db.execute("SET LOCAL enable_seqscan = off")
        narrowed = "SELECT pk FROM entry WHERE key LIKE ANY(%s)"
        plan = str(module_db.execute(f"EXPLAIN ANALYZE {narrowed}", [likes]).fetchall())
        kept = set(module_db.execute(narrowed, [likes]))
    assert "entry_key_trigram_idx" in plan
    assert "Rows Removed" not in plan
    assert kept >= set(module_db.execute("SELECT pk FROM entry WHERE key ~ %s", [regex])) != set()


HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1)))
MARKS = [*"ゝゞヽ゛゜\u3099ﾞｶｯー 　、。／〓□〱", "／＼", "／″＼", "〳〵"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*HIRAGANA, *katakana(HIRAGANA)]) | st.sampled_from(MARKS)).map("".join))
def test_sql_and_python_keys_are_equal(module_db, text):
    assert module_db.execute("SELECT kana_key(%s)", [text]).fetchone() == (key_of(normalise(text).chars),)


def test_sql_and_python_fold_kanji_alike(module_db):
    kanji = "".join(filter(str.isalpha, map(chr, [*range(0x3400, 0xA000), *range(0xF900, 0xFB00), 0x20BB7])))
    assert module_db.execute("SELECT modern_kanji(%s)", [kanji]).fetchone() == ("".join(map(fold, kanji)),)
