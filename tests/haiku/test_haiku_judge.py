import numpy as np
import pytest

from honka.api.haiku import haiku_session
from honka.haiku.decoding import Constraints, Decoder
from honka.haiku.generate import TEMPERATURE
from honka.haiku.judge.associations import Associations, read_through
from honka.haiku.judge.judge import load_judge
from honka.haiku.model.examples import example_of
from honka.haiku.model.lstm import SHIPPED, load_model
from honka.haiku.model.plain_haiku import plain_haiku
from honka.haiku.store import load_checker
from honka.text.word_lists import rows_of
from honka.training.haiku_judge import overuse
from honka.training.haiku_judge.drafts import LABELS, labelled_drafts

pytest.importorskip("torch")

from honka.training.haiku_judge.fitting import soundness
from honka.training.haiku_judge.rebuilding import build_judge

# Each is beside the same haiku with its grammar or sense spoilt. None is among the labels.
PAIRS = [
    ("山寺の 門に鳴きけり 時鳥", "山寺の 門に咲きけり 時鳥"),
    ("夕立や 橋を渡れる 人の影", "夕立や 橋を食ひたる 人の影"),
    ("菜の花や 野を行く馬の 鈴の音", "菜の花や 野を行く馬を 鈴の音"),
    ("雪の夜や 戸をあけて見る 庭の松", "雪の夜や 戸があけて見に 庭の松"),
    ("秋風や 海を眺めて 立つ鳥居", "秋風や 袖を眺めて 泣く鳥居"),
    ("梅咲いて 窓の明るき 山家かな", "梅飛んで 窓の流るる 山家かな"),
]


@pytest.fixture(scope="module")
def checker(module_starter):
    with haiku_session() as db:
        yield load_checker(db)


def examples(checker, texts):
    return [example_of(checker.read(text), checker.saijiki) for text in texts]


def test_the_judge_prefers_sense(checker):
    drafts = [poem.all_tokens for poem in examples(checker, [text for pair in PAIRS for text in pair])]
    scores = soundness(load_judge(), load_model(SHIPPED), drafts).reshape(-1, 2)
    assert (scores[:, 0] > scores[:, 1]).sum() >= 4 and scores[:, 0].mean() > 1.3 * scores[:, 1].mean()


def test_training_scores_a_draft_as_the_decoder_does():
    model, judge = load_model(SHIPPED), load_judge()
    drafts = Decoder(model, judge, TEMPERATURE).write(Constraints(), 60, np.random.default_rng(0))
    scores = soundness(judge, model, [draft.tokens for draft in drafts])
    assert scores == pytest.approx([draft.sense for draft in drafts], abs=1e-3)


def test_counts_survive_packing(checker):
    poems = [poem.all_tokens for poem in examples(checker, plain_haiku()[:60]) if poem]
    counted = Associations.counted(poems)
    _, context, words = list(read_through(poems))[2]
    before, after = (
        np.array(list(each.features(context, words[:, None])))
        for each in (counted, Associations.unpacked(counted.packed()))
    )
    assert np.array_equal(before, after) and before.std() > 0


def test_the_labels_are_well_formed():
    grades, texts = zip(*rows_of(LABELS), strict=True)
    assert set(grades) == set("+-x") and len(set(texts)) == len(texts) > 3000
    assert not {text.replace(" ", "") for pair in PAIRS for text in pair} & set(texts)


def test_a_judge_is_rebuilt_from_labels(checker, tmp_path, monkeypatch):
    monkeypatch.setattr(overuse, "_ROUNDS", 1)
    monkeypatch.setattr(overuse, "_DRAFTS", 100)
    labels = tmp_path / "labels.tsv"
    labels.write_text("\n".join(map("\t".join, rows_of(LABELS)[::12])), encoding="utf-8")
    poems = list(filter(None, examples(checker, plain_haiku()[::4])))
    model, drafts = load_model(SHIPPED), labelled_drafts(checker, labels)
    built = build_judge(tmp_path / "judge.safetensors", model, poems, drafts)
    scores = soundness(load_judge(built.path), model, [draft.tokens for draft in drafts])
    is_sound = np.array([draft.sound for draft in drafts])
    assert scores[is_sound].mean() > scores[~is_sound].mean() + 0.05
