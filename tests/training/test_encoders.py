import numpy as np
import pytest

import honka
from honka.encoders.ngrams import line_ngrams, poem_ngrams
from honka.encoders.protocol import Phrase
from honka.text.reader.reader import from_words
from honka.text.reading import Word
from honka.training.encoders import default, lines, meaning
from honka.training.encoders.contrastive import info_nce
from honka.training.encoders.translations import TranslatedPoem, own_is_best
from tests.encoders.conftest import own_home as own_home

NOUNS = {
    "桜": "さくら",
    "霞": "かすみ",
    "涙": "なみた",
    "心": "こころ",
    "都": "みやこ",
    "蛍": "ほたる",
    "氷": "こほり",
}
MODERN = dict(zip(NOUNS, ["ちえりい", "もや", "ていあ", "はあと", "しゆと", "むし", "あいす"], strict=True))


@pytest.fixture(scope="module")
def material():
    """Poems of a few nouns, and translations that share no letter with them."""
    random = np.random.default_rng(0)
    chosen = [random.choice(list(NOUNS), 3, replace=False).tolist() for _ in range(40)]
    poems = [
        from_words(
            [
                w
                for noun in nouns
                for w in (Word(noun, NOUNS[noun], noun, "名"), Word("の", "の", "の", "格助"))
            ]
        )
        for nouns in chosen
    ]
    modern = ["".join(MODERN[noun] for noun in nouns) for nouns in chosen]
    pairs = [
        TranslatedPoem(Phrase(p.text, p.key), Phrase(text, text))
        for p, text in zip(poems, modern, strict=True)
    ]
    return default.TrainingData(poems, {"made up": pairs}, pairs)


def test_the_gradient_is_that_of_the_loss():
    sums, direction = np.random.default_rng(0).standard_normal((2, 8, 5))
    _, gradient = info_nce(sums, 0.1)
    ahead, behind = (info_nce(sums + step * direction, 0.1)[0] for step in (1e-6, -1e-6))
    assert (ahead - behind) / 2e-6 == pytest.approx((gradient * direction).sum(), rel=1e-3)


def test_translations_teach_words_that_share_no_letter(material):
    def matched(steps):
        table = meaning.train_meaning(material.poems, material.prose, material.prose, steps, seed=0)
        old = table.embed(poem_ngrams([Phrase(*noun) for noun in NOUNS.items()]), len(NOUNS))
        new = table.embed(poem_ngrams([Phrase(word, word) for word in MODERN.values()]), len(NOUNS))
        return own_is_best(old @ new.T)

    assert matched(0) < matched(60) == len(NOUNS)


def test_a_seed_gives_the_same_line_vectors(material):
    first, again, other = (
        lines.train_lines(material.poems, 5, seed).embed(line_ngrams(["さくらの"]), 1) for seed in (0, 0, 1)
    )
    assert (first == again).all()
    assert (first != other).any()


def test_the_command_trains_an_encoder_that_searches(starter, own_home, material, run, monkeypatch):
    monkeypatch.setattr(default, "gather", lambda: material)
    monkeypatch.setattr(lines, "STEPS", 5)
    monkeypatch.setattr(meaning, "STEPS", 5)
    assert run("train", "encoder", "--name", "mine").exit_code == 0
    honka.use_encoder("mine")
    assert "桜" in honka.similar("桜")[0].poem.text


def test_a_variant_of_a_test_poem_is_never_trained_on():
    tested = "あきのたのかりほのいほのとまおあらみわかころもてはつゆにぬれつつ"
    variant = TranslatedPoem(
        Phrase("", "あきたかるかりいほのいほのとまおあらみわかころもてにつゆそおきける"), Phrase("", "")
    )
    other = TranslatedPoem(
        Phrase("", "はるのよのゆめのうきはしとたえしてみねにわかるるよこくものそら"), Phrase("", "")
    )
    assert default.without_copies_of([variant, other], [tested]) == [other]


def test_a_tie_is_a_miss():
    assert own_is_best(np.array([[1, 1, 0], [0, 2, 1], [3, 0, 1]])) == 1


def test_the_default_encoder_matches_the_hyakunin_isshu(hachidaishu):
    matches = honka.evaluate_encoder()
    assert matches.pairs == 100
    assert min(matches.poem_to_translation, matches.translation_to_poem) >= 97
