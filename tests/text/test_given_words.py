"""The words of a reading that was given."""

import random

import pytest

from honka.ingest.catalogue.starter import starter_waka
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.text.words.tokens import tokens_of

LEXICON = Lexicon()


def tokens(text, kana):
    return tokens_of(read(text, LEXICON, kana=kana), LEXICON, "waka")


@pytest.mark.parametrize(("kana", "lemma"), [("よ", "夜"), ("よる", "夜")])
def test_a_spelling_is_the_word_of_its_given_reading(kana, lemma):
    found = tokens("秋の夜の月の光はきよけれど", f"あきの{kana}の つきのひかりは きよけれど")
    assert (kana, lemma) in [(token.lemma_kana, token.lemma) for token in found]


def test_a_line_may_open_with_a_repeat_mark():
    found = tokens(
        "ほのぼのと明石の浦のゝどかなる朝霧ふかく舟をしぞ思ふ",
        "ほのぼのと あかしのうらの のどかなる あさぎりふかく ふねをしぞおもふ",
    )
    assert any(token.kana.startswith("のどか") for token in found)


def test_the_words_add_up_to_any_given_reading():
    chance = random.Random(0)
    poems = [record for _, records in starter_waka() for record in records if record.kana]
    for poem in chance.sample(poems, 40):
        cut = chance.randrange(len(poem.text))
        text = (
            poem.text[:cut] + chance.choice(["", "、", " ", "〓", "ゝ", "麒麟", "A1"]) + poem.text[cut + 1 :]
        )
        kana = chance.choice([poem.kana, poem.kana, chance.choice(poems).kana])
        assert "".join(token.kana for token in tokens(text, kana)) == read(text, LEXICON, kana=kana).kana
