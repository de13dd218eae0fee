"""The readers of the sources' formats, on samples written for these tests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honka.ingest.catalogue.derive_makurakotoba import tagged_makurakotoba
from honka.ingest.catalogue.sources import kaneko, metre_repair, oncoj, tagged
from honka.ingest.catalogue.sources.collation import Spellings, collate
from honka.ingest.record import Variant
from honka.text import word_lists
from honka.text.reading import Word
from honka.text.script.kana import is_kana
from honka.text.script.romaji import historical_kana


def tokens(short):
    """`花=はな` is a word and its reading, and anything with ＊ or イ is a mark."""
    return " ".join(
        f"{token}/{token}/記号/＊"
        if token[0] in "＊イ〈〉" and "=" not in token
        else f"{token.split('=')[0]}/{token.split('=')[0]}/名/{token.split('=')[-1]}"
        for token in short.split()
    )


def parsed(short):
    [poem] = tagged.parse(f"20007 {tokens(short)}")
    return poem


def words(short):
    return tuple(
        Word(token.split("=")[0], token.split("=")[-1], token.split("=")[0]) for token in short.split()
    )


def joined(words):
    return "".join(word.surface for word in words), "".join(word.kana for word in words)


def test_editorial_marks_leave_text_and_reading():
    poem = parsed(
        "我=わ ※=が よな〈よな〉=よなよな す〔る〕=する 松〔秋イ〕風=まつかぜ そり(反る=そり 〈 なく 〉"
    )
    assert (poem.anthology, poem.number) == (2, 7)
    assert joined(poem.words) == ("我よなよなする松風そりなく", "わがよなよなするまつかぜそりなく")


@pytest.mark.parametrize(
    ("note", "variants"),
    [
        ("＊２ 峰=みね の しらゆき イ", [Variant("峰のしらゆき", "みねのしらゆき", 2)]),
        ("＊２ イ みねのしらゆき", [Variant("みねのしらゆき", "みねのしらゆき", 2)]),
        ("＊ みねのしらゆき イ", [Variant("みねのしらゆき", "みねのしらゆき", 2)]),
        ("＊３ みねのしらゆき", [Variant("みねのしらゆき", "みねのしらゆき", 2)]),
        ("＊イニナシ", []),
    ],
)
def test_a_variant_is_kept_apart_from_the_poem(note, variants):
    poem = parsed(f"みよしのの ＊ やまのしらゆき {note}")
    assert joined(poem.words)[0] == "みよしののやまのしらゆき"
    assert list(poem.variants) == variants


def test_a_reading_left_in_kanji_is_mended():
    assert [word.kana for word in parsed("つけ=告げ 告=告げ").words] == ["つげ", "つげ"]


def test_a_doubled_pun_goes_but_a_true_repeat_stays():
    doubled = words("のとならば うづらとなきて としはへむ かりに だに かり に だに やは きみはこざらむ")
    assert joined(metre_repair.repaired(doubled, {}))[1].count("かりにだに") == 1
    repeat = words("しでのやま たどる たどる も こえななむ うきよのなかに なにかへりけむ")
    assert metre_repair.repaired(repeat, {}) == repeat


def test_another_reading_is_taken_if_it_alone_scans():
    poem = words("結ふ=ゆふ ての しづくににごる やまのゐの あかでもひとに わかれぬるかな")
    readings = metre_repair.other_readings(words("結ふ=ゆふ 結ふ=むすぶ"))
    assert metre_repair.repaired(poem, readings)[0].kana == "むすぶ"


SPELLINGS = Spellings(words("桜=さくら 花=はな 菊=きく 雲=くも 雪=ゆき の そ=ぞ よそめ 南=なむ ちら"))


@pytest.mark.parametrize(
    ("tagged_words", "text", "kana"),
    [
        ("さくら はな そ=ぞ ちら なむ", "櫻花そちら南", "さくらはなぞちらなむ"),
        ("菊=きく の 花=はな", "菊花", "きくのはな"),
        ("はな はな そ=ぞ", "花そ", "はなぞ"),
        ("雲=くも の そ=ぞ", "雲のよそめそ", "くものよそめぞ"),
        ("雪=ゆき の", "雲の", "くもの"),
        ("ながれ ける", "なかれけり", "ながれけり"),
        ("すて", "すてゝ", "すてて"),
    ],
)
def test_collation_reads_the_manuscripts_text(tagged_words, text, kana):
    steps = collate(words(tagged_words), text, SPELLINGS)
    assert joined([step.word for step in steps if step.word]) == (text, kana)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("さくらの花雪龘ゝ〳〵", max_size=12))
def test_collation_spells_any_text_and_accounts_for_every_word(text):
    given_words = words("さくら の 花=はな")
    steps = collate(given_words, text, SPELLINGS)
    assert "".join(step.word.surface for step in steps if step.word) == text
    assert tuple(step.tagged for step in steps if step.tagged) == given_words


def test_romanisation():
    assert (
        historical_kana("Nyougo, kwan'yin ni ha ara m. Syau no hue")
        == "にようごくわんいんにはあらむしやうのふえ"
    )


TREE = """( (IP-MAT (0#久方之 *) (MK (L1 (N (L2 (LOG pisakata))) (COP (L3 (PHON no)))))
  (1#天乎念流 *) (N (L4 (LOG ame))) (P (L5 (PHON wo))) (VB (L6 (LOG omop))) (VAX (L7 (PHON yeru)))
  (2#戀s *) (N (L8 (LOG kwopwi))) (ACP (L9 (NULL *))) (N (L8 (LOG ywo)))) (ID MYS.3.235a))"""


def test_old_japanese_is_folded_to_heian_kana():
    [text] = oncoj.parse(TREE)
    assert (text.book, text.number) == (3, "235a")
    assert text.lines == ["ひさかたの", "あめをおもへる", "こひよ"]
    assert text.manyogana == ["久方之", "天乎念流", "戀〓"]
    assert tagged_makurakotoba([text]) == {"ひさかたの": 1}


def test_kaneko_takes_the_modern_spelling():
    source = "$A|000001\n$B|いはう\n$D|言おう\n\n$A|000002\n$D|\n\n$A|000003\n$D|春\n"
    assert kaneko.translations(source) == {1: "言おう", 3: "春"}


def test_stock_lists_are_kana():
    assert {"あしひきの", "ひさかたの", "ちはやぶる", "むばたまの"} <= word_lists.makurakotoba()
    assert "あきかぜの" not in word_lists.makurakotoba()
    kana = [each.kana for each in (*word_lists.utamakura(), *word_lists.epithets())]
    assert all(map(is_kana, [*kana, *word_lists.makurakotoba()]))
