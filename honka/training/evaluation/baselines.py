"""Measures the baselines and the paper's classifiers, which score every poem."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from honka.engine.baselines import mlp
from honka.engine.baselines.all_poems import AllPoems
from honka.engine.baselines.classifiers import CLASSIFIERS, Predict, Settings
from honka.engine.baselines.exhaustive import BASELINES
from honka.engine.index.window import Column
from honka.engine.rank.ranking import best_of_works
from honka.progress import track
from honka.training.evaluation.measures import Figures, figures, first_right, splits
from honka.training.rankers.examples import Case
from honka.training.rankers.paper_pairs import Negatives, training_set, true_pairs

SWEEP_RATES = (1e-3, 5e-3, 1e-2, 2e-2, 5e-2)
SWEEP_EPOCHS = (100, 300, 500, 700, 900)

Trainer = Callable[[Column, Column], Mapping[str, Predict]]
"""From features and labels to models by name."""


def evaluate_baseline(name: str, all_poems: AllPoems, cases: Sequence[Case]) -> list[Figures]:
    ranks = [
        rank_of(all_poems, BASELINES[name](all_poems, case.query.reading), case.answers, case.query.own_works)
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
    train_models: Trainer, all_poems: AllPoems, cases: Sequence[Case], folds: Column, negatives: Negatives
) -> Iterator[Figures]:
    positives = true_pairs(all_poems, cases)
    ranks: dict[str, list[float]] = {}
    for train, test in track(list(splits(folds)), "Training the paper's classifiers"):
        training_cases = [cases[row] for row in train]
        models = train_models(
            *training_set(all_poems, [positives[row] for row in train], training_cases, negatives)
        )
        for row in test:
            features = all_poems.seven_for(cases[row].query.reading)
            for name, predict in models.items():
                ranks.setdefault(name, [np.inf] * len(cases))[row] = rank_of(
                    all_poems, predict(features), cases[row].answers, cases[row].query.own_works
                )
    for name, found in ranks.items():
        yield from figures(name, [case.gold_set for case in cases], found)


def rank_of(all_poems: AllPoems, scores: Column, answers: frozenset[int], own: Sequence[int] = ()) -> float:
    # Shuffled, so that a tie does not favour the earliest poems.
    rows = np.random.default_rng(0).permutation(len(scores))
    works = all_poems.works[rows][best_of_works(scores[rows], all_poems.works[rows])]
    return first_right(np.isin(works[~np.isin(works, own)], list(answers)))
