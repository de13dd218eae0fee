"""Reading later prose: Chinese loans, names and places."""

import random

import pytest

from honka.text.lexicon.chinese_readings import in_historical_spelling
from honka.text.lexicon.lexicon import Lexicon
from honka.text.morae import modern
from honka.text.reader.reader import read
from honka.text.script.kana import is_kana, key_of
from honka.text.word_lists import table


@pytest.mark.parametrize(
    ("text", "kana"),
    [
        ("佐夜の中山を越ゆ", "さよのなかやまをこゆ"),
        ("昔西行法師が庵", "むかしさいぎやうほふしが"),
        ("遠江より駿河へ", "とほたふみよりするがへ"),
        ("光陰は流水に似たり", "くわういんはりうすいににたり"),
        ("妄執の雲", "まうしふのくも"),
    ],
)
def test_prose_is_read_in_historical_kana(text, kana):
    assert read(text, Lexicon(), "prose").kana.startswith(kana)


def test_a_waka_is_not_read_with_the_words_of_prose():
    lexicon = Lexicon()
    assert read("生死の", lexicon, "prose").kana == "しやうじの"
    assert read("左右", lexicon).kana != read("左右", lexicon, "prose").kana


@pytest.mark.parametrize(
    ("kanji", "kana", "historical"),
    [
        ("小鳥", "しょうちょう", "せうてう"),
        ("名香", "みょうごう", "みやうがう"),
        ("因縁", "いんねん", "いんねん"),
        ("三", "さんざん", "さんざん"),
    ],
)
def test_each_kanji_has_its_own_historical_spelling(kanji, kana, historical):
    assert in_historical_spelling(kanji, kana) == historical


def test_the_lists_hold_kana_and_respelling_keeps_the_sound():
    assert all(is_kana(row[1]) for name in ("places", "prose_words") for row in table(name))
    listed = [(char, kana) for kana, chars in table("chinese_readings") for char in chars if "わ" not in kana]
    for char, kana in random.Random(0).sample(listed, 200):
        assert key_of(modern(in_historical_spelling(char, modern(kana)))) == key_of(modern(kana))
