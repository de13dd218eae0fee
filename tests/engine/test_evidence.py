"""What the evidence marks and says. Poems without an id were made up for these tests."""

import random
import re

import pytest

import honka
from honka.engine.explain.counts import poems_with_phrases
from honka.text.old_japanese import heian_line
from honka.text.script.kana import key_of
from honka.text.word_lists import kakekotoba
from honka.training.reference.evidence_counts import long_phrases

pytestmark = pytest.mark.usefixtures("module_starter")


def shared(borrower, source):
    """Each item by its text in the borrower."""
    pair = honka.compare(borrower, source)
    return {pair.borrower.text[slice(*item.query)]: item for item in pair.evidence.shared}


def test_a_word_is_marked_in_any_form_and_a_compound_whole():
    found = shared(
        "待つ宵の 更けゆく鐘に 霜冴えて 袖をかたしく 旅の山里",
        "衣手を かたしきわびて 待たれける 鳥の初音に 夢ぞ覚めぬる",
    )
    assert {"待つ", "かたしく"} <= {text.removeprefix("を") for text in found}


def test_homophones_in_other_kanji_are_not_marked():
    assert not shared(
        "志賀の浦に 氷れる波の 寄せ返り 比良の嶺より 雪ぞ降りくる",
        "鹿の音は 遠き野原に 絶え果てて 一人寝覚めの 床ぞ寂しき",
    )


def test_a_part_of_a_compound_is_counted_as_that_part():
    borrower = "松山の 尾上に残る 白雪に 霞たなびく 曙の空"
    [part] = shared(borrower, "浜松の 梢を渡る 潮風に 千鳥鳴くなり 冬の夕暮").items()
    [whole] = shared(borrower, "我が袖は 越ゆる松山 年経ても 乾く間もなき 涙なりけり").items()
    assert (part[0], whole[0]) == ("松", "松山")
    assert whole[1].poems < 50 < 300 < part[1].poems


@pytest.mark.parametrize("written", ["にゝほひ", "にヽほひ"])
def test_a_repeat_mark_stays_with_what_it_repeats(written):
    found = shared(
        f"梅が枝を 折りつる袖{written}きて 霞める月の 影ぞ宿れる",
        "山桜 にほひあまねき 春の日は 谷の鶯 声も惜しまず",
    )
    assert any(text.startswith(written) for text in found)


def test_spans_never_overlap_nor_part_a_repeat_mark():
    ids = [row["id"] for row in honka.sql("SELECT id FROM poems ORDER BY id")]
    chance = random.Random(0)
    for poem in chance.sample(ids, 15):
        # Its opening, with every doubled kana written as a mark.
        answer = honka.search(re.sub(r"(.)\1", r"\1ゝ", "のの" + honka.read(poem).key[:13]))
        for result in answer.results:
            for side, text in (("query", answer.reading.text), ("source", result.text)):
                spans = sorted(getattr(item, side) for item in result.shared)
                cuts = [cut for span in spans for cut in span]
                assert cuts == sorted(cuts)
                assert not any(text[cut : cut + 1] in tuple("ゝゞ々") for cut in cuts)


def test_a_stored_poem_has_the_same_evidence_typed_in_any_spelling():
    def facts(query):
        return [
            [(item.source, item.poems, item.puns) for item in each.shared]
            for each in honka.search(query).results
        ]

    reading = honka.read("kokin:49")
    assert facts(reading.text) == facts(reading.key) == facts(reading.kana)


def test_a_poem_has_the_same_evidence_typed_and_loaded(tmp_path):
    text = "来ぬ人を松の梢に風過ぎて花橘の香をぞ尋ぬる"
    typed = [(each.id, each.shared) for each in honka.search(text).results]
    (path := tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    honka.ingest_files(path, "mine")
    try:
        assert [(poem, honka.compare("mine:1", poem).evidence.shared) for poem, _ in typed] == typed
    finally:
        honka.remove("mine")


@pytest.mark.parametrize(
    ("borrower", "source", "phrase", "stock"),
    [
        ("ひさかたの 雲居はるかに", "ひさかたの 天の川原に", "ひさかたの", True),
        ("橘の 散る里訪へば", "橘の 陰踏む道に", "橘の", False),
        ("ほととぎす 雲居はるかに", "ほととぎす 鳴くや五月の", "ほととぎす", False),
        ("呉竹の 世々を経ぬれば", "呉竹の 節の間もなく", "呉竹の", True),
        ("呉竹の 葉末の露に", "呉竹の 節の間もなく", "呉竹の", False),
        ("水の泡に なりにけるかな", "雪の色に なりにけるかな", "なりにけるかな", True),
    ],
)
def test_stock_is_an_epithet_in_use_or_a_formula(borrower, source, phrase, stock):
    assert [item.stock for text, item in shared(borrower, source).items() if phrase in text] == [stock]


@pytest.mark.parametrize(
    ("poem", "puns"),
    [
        ("来ぬ人を まつの梢に 風過ぎて 磯辺の波の 音のみぞする", {"松/待つ"}),
        ("高砂の 松の梢に 風過ぎて 磯辺の波の 音のみぞする", set()),
        ("来ぬ人を 待つ夜の月は 傾きて 鳥の初音に 袖ぞ濡れぬる", set()),
        ("藻塩焼く あまの小舟の 漕ぎ返り うらみてのみや 年を経ぬべき", {"恨み/浦見"}),
        ("志賀の浦 汀の氷 うちとけて 霞みそめたる 比良の山風", set()),
    ],
)
def test_a_pun_needs_support_for_both_senses(poem, puns):
    assert {pun for item in shared(poem, poem).values() for pun in item.puns} == puns


def test_a_pun_is_given_to_the_poem_that_makes_it():
    [item] = shared(
        "高砂の 松に積もれる 白雪は 千代の光と 見ゆるなりけり",
        "来ぬ人を まつの梢に 風過ぎて 磯辺の波の 音のみぞする",
    ).values()
    assert (item.puns, item.source_puns) == ((), ("松/待つ",))


def test_every_pun_has_two_senses_and_sound_cues():
    senses = kakekotoba()
    for sense in senses:
        assert sum(other.pattern == sense.pattern for other in senses) > 1, sense
        for pattern in (sense.pattern, *(cue[1:] for cue in sense.cues if cue[0] in "<>~")):
            assert not re.search("[一-鿿]", pattern) and not re.compile(key_of(pattern)).fullmatch(""), sense


def test_any_long_phrase_is_in_as_many_texts_as_the_commonest_that_holds_it():
    chance = random.Random(0)
    keys = ["".join(chance.choices(["あきのよの", "つきの", "かけ"], k=6)) for _ in range(60)]
    counts = long_phrases(keys)
    for key in keys:
        start = chance.randrange(5)
        phrase = key[start : start + chance.randrange(8, 14)]
        found = max((count for longer, count in counts.items() if phrase in longer), default=2)
        assert len(phrase) < 8 or found == max(sum(phrase in other for other in keys), 2)


def test_the_shipped_counts_of_phrases_are_true(mirror):
    from honka.training.reference.rebuilding import reference_readings

    tagged, others = reference_readings(("manyo",))
    poems = [*(poem for each in tagged.values() for poem in each.values()), *others["manyo"]]
    keys = ["".join(heian_line(key_of(line)) for line in poem.lines) for poem in poems]
    chance = random.Random(0)
    phrases = [key[-chance.randrange(4, 15) :] for key in chance.sample(keys, 200) if "〓" not in key]
    true = [max(sum(phrase in key for key in keys), 2) for phrase in phrases]
    assert poems_with_phrases(phrases) == pytest.approx(true, rel=0.03, abs=1)


def test_words_beside_a_variants_change_are_still_marked(tmp_path):
    row = "岩間より 漏りくる清水 手に汲みて 深山の奥に 独り住むかな,4: 深山の庵に; 2: 漏りくる雫"
    (path := tmp_path / "mine.csv").write_text(f"text,variants\n{row}", encoding="utf-8")
    honka.ingest_files(path, "mine")
    try:
        pair = honka.compare("秋の夜は 漏りくる雫 手に汲みて 月をぞ宿す 深山辺の里", "mine:1")
    finally:
        honka.remove("mine")
    marked = [pair.source.text[slice(*item.source)] for item in pair.evidence.shared]
    assert pair.evidence.variant
    assert marked == ["漏りくる清水 手に汲みて", "深山"]
