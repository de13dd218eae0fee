"""Markup, marks and romanisation."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honka.text import morae
from honka.text.script import romaji
from honka.text.script.markup import Ruby, strip_markup
from honka.text.script.normalise import fold, is_japanese, normalise
from honka.text.word_lists import table


@pytest.mark.parametrize(
    ("typed", "chars"),
    [
        ("ｻｸﾗﾊﾞﾅ", "さくらばな"),
        ("柴の戶櫻鴈戀髙砂", "柴の戸桜雁恋高砂"),
        ("葛\U000e0100城", "葛城"),
        ("\ufeffはる\u200bの", "はるの"),
        ("１２　「はるの。」", "はるの"),
        ("(49) はるの", "はるの"),
        ("100年の", "百年の"),
        ("□■〓\ue000", "〓〓〓〓"),
        ("\U0001b017\U0001b002", "かあ"),
        ("しみ〴〵", "しみじみ"),
        ("ゝ", ""),
    ],
)
def test_a_text_comes_to_one_script(typed, chars):
    assert normalise(typed).chars == chars


@pytest.mark.parametrize(
    "typed",
    [
        "蛙《かはづ》飛込む",
        "｜蛙《かはづ》飛込む",
        "蛙（かはづ）飛込む",
        "蛙(かはづ)飛込む",
        "<ruby>蛙<rt>かはづ</rt></ruby>飛込む",
        "<RUBY><rb>蛙</rb><rp>(</rp><rt>かはづ</rt><rp>)</rp></RUBY>飛込む",
    ],
)
def test_ruby_leaves_the_text_and_is_kept(typed):
    assert strip_markup(typed)[:2] == ("蛙飛込む", (Ruby(0, 1, "かはづ"),))


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("※［＃「木＋某」、3-上-1］［＃「※［＃「木＋某」、3-上-1］」に傍点］の花", "〓の花"),
        ("※［＃「區＋鳥」、第3水準1-94-69］", "鷗"),
        ("※［＃「木＋某」、U+6973、3-上-1］", "楳"),
        ("花［＃閉ぢない\n月", "花\n月"),
        ("花（紀貫之）", "花（紀貫之）"),
    ],
)
def test_notes_go_and_gaiji_stay(typed, text):
    assert strip_markup(typed).text == text


@pytest.mark.parametrize(
    ("letters", "kana"),
    [
        ("Kagiri tote wakaruru miti", "かぎり とて わかるる みち"),
        ("shizukokoro naku", "しずこころ なく"),
        ("kyō mo Ōmi", "きょう も おうみ"),
        ("kyo\u0304", "きょう\u0304"),
        ("kan'nazuki, matcha", "かんなずき, まっちゃ"),
    ],
)
def test_romaji(letters, kana):
    assert romaji.to_kana(letters) == kana


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("月", True),
        ("haru no yo no yume", True),
        ("古池やqzx蛙", True),
        ("The cherry blossoms are falling again", False),
        ("I see no one at home", False),
        ("Is this 月 the moon or is it a month?", False),
        ("123", False),
        ("〓〓〓", False),
        ("", False),
    ],
)
def test_what_is_japanese(text, expected):
    assert is_japanese(text) is expected


@pytest.mark.parametrize(
    ("historical", "modern", "count"),
    [
        ("けふ", "きょう", 2),
        ("てふてふ", "ちょうちょう", 4),
        ("きやう", "きょう", 2),
        ("かはづ", "かわず", 3),
    ],
)
def test_historical_kana_are_pronounced(historical, modern, count):
    assert (morae.modern(historical), morae.count(morae.modern(historical))) == (modern, count)


def test_every_variant_folds_to_a_form_that_stays():
    for usual, variants in table("kanji_variants"):
        assert {fold(each) for each in usual + variants} == {usual}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.text("あかカｶﾞ゛花々ゝゞ〳〵／″＼《》｜（）［＃］※<>rtuby/ 、1a\n"))
def test_each_character_points_into_the_text_in_order(text):
    script = normalise(text)
    assert len(script.starts) == len(script.ends) == len(script.chars)
    assert all(0 <= start < end <= len(text) for start, end in zip(script.starts, script.ends, strict=True))
    assert list(script.starts) == sorted(script.starts)
