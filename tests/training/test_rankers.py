"""Training and evaluation, on synthetic borrowings from the starter set."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.calibration import CalibratedClassifierCV
from sklearn.svm import SVC

import honka
from honka.engine.baselines import mlp
from honka.engine.baselines.classifiers import CLASSIFIERS, Settings
from honka.errors import HonkaError
from honka.training.evaluation.measures import figures, folds_of
from honka.training.gold import read_gold, read_labels
from honka.training.rankers.listwise import Lists, list_loss

QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"


def test_evaluate_compares_methods_on_the_same_queries(pairs, jsonl, tmp_path):
    methods = ["honka", "tfidf", "bm25", "nearest", "logistic", "svm", "lightgbm"]
    plot = tmp_path / "reliability.png"
    rows = jsonl(
        "evaluate", "--gold", pairs.parent, "--plot", plot, *(f"--method={name}" for name in methods)
    )
    assert [row["method"] for row in rows] == ["honka", "honka, fame off", *methods[1:]]
    assert all(row["queries"] == 30 and row["low"] <= row["mrr"] <= row["high"] for row in rows)
    assert rows[0]["mrr"] > 0.9
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_paper_method_names_its_training_and_then_searches(pairs, own_models, run):
    with pytest.raises(HonkaError, match="honka train ranker --method blend"):
        honka.search(QUERY, method="blend")
    assert run("train", "ranker", "--method", "blend", "--pairs", pairs, "--epochs", 20).exit_code == 0
    query, source = pairs.read_text(encoding="utf-8").splitlines()[1].split("\t")
    assert source in [result.id for result in honka.search(query, top=20, method="blend").results]


def test_an_own_ranker_is_used_until_it_is_reset(pairs, own_models):
    [shipped] = honka.search(QUERY, top=1).results
    assert honka.train_ranker(pairs=[pairs]).used == 30
    [own] = honka.search(QUERY, top=1).results
    assert own.id == shipped.id
    assert 0 < abs(own.score - shipped.score) < 0.3

    assert honka.reset_ranker()
    assert honka.search(QUERY, top=1).results == (shipped,)


def test_verdicts_move_the_ranker_their_way(starter, own_models):
    def margin():
        scores = {result.id: result.score for result in honka.search("shinkokin:134", top=30).results}
        return np.log(scores[second.id] / scores[first.id])

    first, second = honka.search("shinkokin:134", top=2).results
    before = margin()
    honka.review("shinkokin:134", first.id, "rejected", reviewer="test")
    honka.review("shinkokin:134", second.id, "honka", reviewer="test")
    honka.train_ranker(verdicts=True)
    assert margin() > before


def test_a_rejected_source_outside_the_hachidaishu_is_learnt_from(starter, own_models, load):
    def score():
        return honka.compare("shinkokin:245", "mine:1").score

    load("mine", "たちばなのにほふあたりのゆふぐれはむかしのひとのそでぞこひしき", year=900)
    before = score()
    honka.review("shinkokin:245", "mine:1", "rejected", reviewer="test")
    assert honka.train_ranker(verdicts=True).used == 1
    assert score() < before


def test_a_set_of_one_pair_is_too_small_for_a_classifier(starter, tmp_path):
    (tmp_path / "one.tsv").write_text("query\tsources\nshinkokin:245\tkokin:139\n", encoding="utf-8")
    with pytest.raises(HonkaError, match="needs 10 true"):
        honka.evaluate(tmp_path, methods=["mlp"])


@pytest.mark.parametrize("settings", [{"epochs": 0}, {"learning_rate": float("nan")}])
def test_bad_settings_train_nothing(pairs, own_models, settings):
    with pytest.raises(HonkaError, match="learning rate"):
        honka.train_ranker(pairs.parent, method="mlp", **settings)


@pytest.mark.parametrize(("name", "says"), [("plot.xlsx", "png"), ("missing/plot.png", "missing")])
def test_a_plot_that_cannot_be_saved_is_refused_before_anything_is_measured(tmp_path, name, says):
    with pytest.raises(HonkaError, match=says):
        honka.evaluate(tmp_path / "unread", plot=tmp_path / name)


def test_a_folder_of_sets_may_hold_what_excel_and_macos_leave_there(tmp_path):
    (tmp_path / "mine.csv").write_text("query,sources\nshinkokin:245,kokin:139\n", encoding="utf-8")
    for name in ("~$mine.xlsx", "._mine.csv"):
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    assert [label.gold_set for label in read_gold(tmp_path)] == ["mine"]


def test_a_bad_pair_is_named_and_nothing_is_saved(starter, own_models, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("本歌取り,本歌\nshinkokin:134,古今63\nshinkokin:134,kokin:99999\n", encoding="cp932")
    with pytest.raises(HonkaError, match="line 3"):
        honka.train_ranker(pairs=[path])
    assert not own_models.exists()


def test_labels_may_have_a_passage_beside_their_query(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("query,passage,sources,source id\ngenji:5,桐壺,kokin:49,7\n", encoding="utf-8")
    assert [(label.query, label.sources) for label in read_labels(path)] == [("genji:5", ("kokin:49",))]


def test_equal_queries_share_a_fold():
    folds = folds_of([*range(20), 3, 7])
    assert (folds[20], folds[21]) == (folds[3], folds[7])
    assert np.bincount(folds[:20]).tolist() == [4] * 5


def test_figures_count_nothing_beyond_rank_100():
    [row] = figures("m", ["s"] * 4, [1, 2, 101, np.inf])
    assert (row.mrr, row.ranks, row.top_5, row.recall) == (0.375, (1, 1, 0, 0, 0), 0.5, 0.75)


def test_the_list_loss_has_the_slope_that_it_reports():
    lists = Lists(None, np.zeros(7), np.array([0, 1, 0, 1, 1, 0, 0], bool), np.array([3, 2, 2]))
    scores = np.random.default_rng(0).normal(size=7)
    numeric = approx_fprime(scores, lambda values: list_loss(lists, values)[0])
    assert list_loss(lists, scores)[1] == pytest.approx(numeric, abs=1e-5)


def test_the_mlp_has_the_gradient_of_its_loss():
    random = np.random.default_rng(0)
    inputs, targets = random.normal(size=(8, 7)), random.integers(2, size=(8, 1))
    parameters = next(mlp.train(inputs, targets[:, 0], 1e-3, 1))["parameters"]

    def loss(flat):
        z = mlp.log_odds({"parameters": flat, "mean": 0, "spread": 1}, inputs)
        return np.mean(np.logaddexp(0, z) - targets[:, 0] * z)

    slope = np.zeros_like(parameters)
    mlp.backpropagate(mlp._layers(parameters), inputs, targets, [1, 1], mlp._layers(slope))
    assert slope == pytest.approx(approx_fprime(parameters, loss), abs=1e-6)


def test_the_stored_svm_agrees_with_scikit_learn():
    features = np.random.default_rng(0).normal(size=(60, 7))
    labels = (features[:, 0] * features[:, 1] > 0).astype(int)
    expected = (
        CalibratedClassifierCV(SVC(gamma=1 / (7 * features.var())), ensemble=False)
        .fit(features, labels)
        .predict_proba(features)
    )
    svm = CLASSIFIERS["svm"]
    log_odds = svm.load(svm.fit(features, labels, Settings()))(features)
    assert log_odds == pytest.approx(np.log(expected[:, 1] / expected[:, 0]))
