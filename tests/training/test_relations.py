import re
from collections import Counter

import numpy as np
import pytest

import honka
from honka.api.evaluation import evaluate_relations
from honka.api.session import searching
from honka.engine.index.places import place_of
from honka.engine.rank.network import HONKA, NONE, REVERSED, VARIANT, softmax
from honka.engine.rank.ranker import shipped_ranker
from honka.engine.rank.standing import SCALE, Standing
from honka.engine.results import RELATIONS
from honka.training.labels.pairs import TEST_CORPORA, LabelledPair, shipped_labels
from honka.training.relations.network import fit_network
from honka.training.relations.pairs import WindowedPairs, windowed
from honka.training.relations.standing import count_standing
from honka.training.relations.variants import synthetic_variants
from honka.training.relations.views import Rows, views_of

TACHIBANA = "五月待つ花橘の香をかげば昔の人の袖の香ぞする"


def test_the_shipped_labels_leave_the_test_sets_alone():
    labels = shipped_labels()
    assert len({label[:2] for label in labels}) == len(labels) >= 10_000
    assert {label.relation for label in labels} <= set(RELATIONS)
    for label in labels:
        assert re.search(r"[13579][a-z]?$", label.borrower), label
        assert label.borrower.partition(":")[0] not in TEST_CORPORA, label


def invented_rows(count, seed):
    """Honkadori needs the features to agree in sign, which no linear model can say."""
    random = np.random.default_rng(seed)
    first, second = random.normal(size=(2, count))
    relation = np.where(first * second > 0.3, HONKA, np.where(first > 1, VARIANT, NONE))
    ones = np.ones(count)
    features = {"first": first, "second": second, "wording": -ones, "dated": ones, "older_by_0": ones}
    return Rows(features, relation, ones > 0, ones)


def test_the_network_learns_an_interaction_and_its_scores_add_up():
    model, test = fit_network(invented_rows(6000, 0), Standing.unknown()), invented_rows(2000, 1)
    probabilities = softmax(model.logits(test.features))
    assert (probabilities.argmax(1) == test.relation).mean() > 0.85
    assert probabilities[:, HONKA].sum() == pytest.approx((test.relation == HONKA).sum(), rel=0.1)


def stored_pairs(snapshot, *pairs):
    return windowed(
        snapshot, shipped_ranker(), [LabelledPair(*pair, "honka", True, "test") for pair in pairs]
    )


def test_a_pair_that_is_turned_round_is_reversed(starter):
    with searching() as snapshot:
        pair = stored_pairs(snapshot, ("shinkokin:245", "kokin:139"))
    many = WindowedPairs(*(column.repeat(100) for column in pair))
    source, labels = pair.sources["entry"][0], Counter()
    for view in views_of(many):
        view = view._replace(pairs=view.pairs.take(view.pairs.borrowers["work"] > 0))  # not a synthetic one
        labels.update(zip(view.pairs.sources["work"] == source, view.pairs.relation, strict=True))
    assert labels.keys() == {(True, HONKA), (False, REVERSED)}


def test_a_synthetic_variant_keeps_four_lines_of_its_source(starter):
    with searching() as snapshot:
        pair = stored_pairs(snapshot, *[("shinkokin:420", "kokin:139")] * 40)
    made = synthetic_variants(pair, np.random.default_rng(0))
    assert ((made.borrowers["vector"] == made.sources["vector"]).all(2).sum(1) == 4).all()
    assert np.bincount(made.relation).argmax() == VARIANT


@pytest.mark.parametrize("borrowers", [1, 4])
def test_no_pair_is_the_evidence_for_its_own_source(starter, borrowers):
    starter.execute("UPDATE corpus SET origin = 'catalogue'")
    with searching() as snapshot:
        pair = stored_pairs(snapshot, ("shinkokin:245", "kokin:139"))
        found = [(pair.borrowers, pair.sources, np.eye(len(RELATIONS))[[HONKA]])] * borrowers
        standing = count_standing(snapshot, found)
    counted = standing.of(np.array([place_of("kokin:139"), place_of("kokin:49")]))[:, 0]
    assert counted == pytest.approx([np.log(borrowers), 0], abs=1 / SCALE)


def test_a_table_of_relations_is_measured_without_the_trained_rows(starter, tmp_path):
    trained = shipped_labels()[0]
    rows = [
        ("shinkokin:245", "kokin:139", "honka", 3),
        ("shinkokin:245", "kokin:49", "none", 50),
        (TACHIBANA.replace("袖の香ぞする", "袖ぞかをれる"), "kokin:139", "variant", 1),
        (trained.borrower, trained.source, "honka", 1),
    ]
    path = tmp_path / "relations.tsv"
    lines = ["borrower\tsource\trelation\tweight", *("\t".join(map(str, row)) for row in rows)]
    path.write_text("\n".join(lines), encoding="utf-8")
    scores = [honka.compare(*row[:2]).score for row in rows[:3]]

    figures = evaluate_relations(path)
    assert (figures.pairs, figures.left_out, figures.average_precision) == (3, 1, 1)
    assert figures.sum_over_true == pytest.approx(np.dot(scores, [3, 50, 1]) / 3, abs=0.002)
    assert figures.variants_and_exchanges_named == 1


def test_a_trained_row_is_left_out_however_it_names_its_poems(starter, tmp_path, monkeypatch):
    label = LabelledPair("shinkokin:245", "kokin:139", "honka", True, "test")
    monkeypatch.setattr("honka.training.evaluation.relations.shipped_labels", lambda: [label])
    path = tmp_path / "relations.tsv"
    path.write_text("borrower\tsource\trelation\n新古今245\t古今139\thonka\n", encoding="utf-8")
    figures = evaluate_relations(path)
    assert (figures.pairs, figures.left_out) == (0, 1)


def test_an_unknown_relation_is_named_with_its_row(starter, tmp_path):
    path = tmp_path / "relations.tsv"
    path.write_text("borrower\tsource\trelation\nshinkokin:245\tkokin:139\tmaybe\n", encoding="utf-8")
    with pytest.raises(honka.HonkaError, match=r"2.*variant"):
        evaluate_relations(path)
