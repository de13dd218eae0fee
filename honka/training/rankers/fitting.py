"""Fits the ranker: log odds that put the true source first, and their calibration."""

import json
from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp

from honka.engine.index.fame import shipped_fame
from honka.engine.index.window import Column
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import best_of_works
from honka.errors import HonkaError
from honka.training.rankers.examples import Example
from honka.training.rankers.listwise import Lists, calibrate, fit_linear

_FEWEST = 10
_TEXT_PENALTY = 50.0
_FAME_PENALTY = 1.0
_ADAPTING_PENALTY = 200.0


def fit_ranker(examples: Sequence[Example], extra: Sequence[Example] = ()) -> Ranker:
    """`extra` are synthetic borrowings or texts with no source. They play no part in calibration."""
    fitted_on = [
        *(example for example in examples if example.right.any()),
        *(e for e in extra if len(e.right)),
    ]
    if sum(example.right.any() for example in examples) < _FEWEST:
        raise HonkaError("training.too_few_queries", needed=_FEWEST)
    names = fitted_on[0].names
    is_fame = np.isin(names, shipped_fame().names)
    lists = lists_of(fitted_on, [example.prior for example in fitted_on])
    weights, bias = fit_linear(lists, _scale(lists, is_fame), np.where(is_fame, _FAME_PENALTY, _TEXT_PENALTY))
    if is_fame.any():
        bias += _make_average_zero(weights, names)
    arrays = {"weights": weights.astype(np.float32), "bias": np.array([bias], np.float32)}
    ranker = Ranker(arrays, {"features": json.dumps(names)})
    best = [uncalibrated(ranker, example) for example in examples]
    arrays["calibration"] = calibrate(*with_and_without_honka(best))
    return ranker


def adapt_ranker(start: Ranker, examples: Sequence[Example]) -> Ranker:
    """Move a ranker's weights only as far as the examples justify, so that a few cannot spoil it."""
    lists = lists_of(examples, [start.raw_log_odds(example.table.T) + example.prior for example in examples])
    is_fame = np.isin(start.features, shipped_fame().names)
    penalty = _ADAPTING_PENALTY * np.where(is_fame, _FAME_PENALTY * 2 / _TEXT_PENALTY, 1)
    change, _ = fit_linear(lists, _scale(lists, is_fame), penalty)
    # The likely candidates keep their average score, and so the calibration holds.
    likely = lists.fixed >= np.quantile(lists.fixed, 0.98)
    bias = start.arrays["bias"] - lists.table[likely].mean(0) @ change
    moved = {
        "weights": (start.arrays["weights"] + change).astype(np.float32),
        "bias": bias.astype(np.float32),
    }
    return Ranker(start.arrays | moved, {"features": start.facts["features"]})


def ranked(ranker: Ranker, example: Example) -> tuple[Column, Column]:
    """The log odds of each candidate poem with copies folded, best first, and whether it is right."""
    return _folded(example, ranker.calibrated_log_odds(example.table.T, example.prior))


def uncalibrated(ranker: Ranker, example: Example) -> tuple[Column, Column]:
    return _folded(example, ranker.raw_log_odds(example.table.T) + example.prior)


def _folded(example: Example, log_odds: Column) -> tuple[Column, Column]:
    best = best_of_works(log_odds, example.found)
    return log_odds[best], example.right[best]


def with_and_without_honka(lists: Sequence[tuple[Column, Column]]) -> tuple[Column, Column, Column]:
    """Scores, answers and weights as if half of all queries had no honka: wrong candidates count twice."""
    scores, right = (np.concatenate(column) for column in zip(*lists, strict=True))
    return scores.astype(float), right, np.where(right, 1, 2)


def lists_of(examples: Sequence[Example], fixed: Sequence[Column]) -> Lists:
    return Lists(
        np.vstack([example.table for example in examples]),
        np.concatenate(fixed),
        np.concatenate([example.right for example in examples]),
        np.array([len(example.right) for example in examples]),
    )


def _scale(lists: Lists, is_fame: Column) -> Column:
    return np.where(is_fame, 1, lists.table.std(0).clip(0.02))


def _make_average_zero(weights: Column, names: Sequence[str]) -> float:
    """Shift the anthologies' weights, so that a poem of unknown fame has the odds of an average one."""
    fame = shipped_fame()
    log_odds = fame.features[:, : len(fame.names)] @ weights[[names.index(name) for name in fame.names]]
    average = float(logsumexp(log_odds) - np.log(len(log_odds)))
    weights[np.isin(names, fame.anthologies)] -= average
    return average
