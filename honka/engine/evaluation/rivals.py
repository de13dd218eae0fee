"""Measures the baselines and the paper's classifiers, which score every poem."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from honka.engine.anthology import Anthology
from honka.engine.evaluation.measures import Figures, figures, first_right, splits
from honka.engine.exhaustive import BASELINES
from honka.engine.matching import Column
from honka.engine.paper import mlp
from honka.engine.paper.classifiers import CLASSIFIERS, Predict, Settings
from honka.engine.paper.dataset import Negatives, training_set, true_pairs
from honka.engine.ranking import best_of_groups
from honka.engine.training.examples import Case
from honka.progress import track

SWEEP_RATES = (1e-3, 5e-3, 1e-2, 2e-2, 5e-2)
SWEEP_EPOCHS = (100, 300, 500, 700, 900)

Trainer = Callable[[Column, Column], Mapping[str, Predict]]
"""From features and labels to models by name."""


def evaluate_baseline(name: str, anthology: Anthology, cases: Sequence[Case]) -> list[Figures]:
    ranks = [
        rank_of(
            anthology, BASELINES[name](anthology, case.query.reading), case.answers, case.query.own_groups
        )
        for case in track(cases, name)
    ]
    return figures(name, [case.gold_set for case in cases], ranks)


def classifiers(names: Sequence[str], settings: Settings) -> Trainer:
    return lambda features, labels: {
        name: CLASSIFIERS[name].load(CLASSIFIERS[name].fit(features, labels, settings)) for name in names
    }


def sweep(features: Column, labels: Column) -> dict[str, Predict]:
    """The MLP at each learning rate and number of epochs (the paper's appendix C)."""
    return {
        f"mlp, rate {rate:g}, {epoch} epochs": partial(mlp.log_odds, model)
        for rate in SWEEP_RATES
        for epoch, model in enumerate(mlp.train(features, labels, rate, SWEEP_EPOCHS[-1]), 1)
        if epoch in SWEEP_EPOCHS
    }


def evaluate_trained(
    train_models: Trainer, anthology: Anthology, cases: Sequence[Case], folds: Column, negatives: Negatives
) -> Iterator[Figures]:
    positives = true_pairs(anthology, cases)
    ranks: dict[str, list[float]] = {}
    for train, test in track(list(splits(folds)), "Training the paper's classifiers"):
        taught = [cases[row] for row in train]
        models = train_models(*training_set(anthology, [positives[row] for row in train], taught, negatives))
        for row in test:
            features = anthology.seven_for(cases[row].query.reading)
            for name, predict in models.items():
                ranks.setdefault(name, [np.inf] * len(cases))[row] = rank_of(
                    anthology, predict(features), cases[row].answers, cases[row].query.own_groups
                )
    for name, found in ranks.items():
        yield from figures(name, [case.gold_set for case in cases], found)


def rank_of(anthology: Anthology, scores: Column, answers: frozenset[int], own: Sequence[int] = ()) -> float:
    # Shuffled, so that a tie does not favour the earliest anthology.
    rows = np.random.default_rng(0).permutation(len(scores))
    groups = anthology.groups[rows][best_of_groups(scores[rows], anthology.groups[rows])]
    return first_right(np.isin(groups[~np.isin(groups, own)], list(answers)))
