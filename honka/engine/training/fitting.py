"""Fits the ranker: log odds that put the true source first among hard negatives, then a calibration."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from honka.engine.fame import shipped_fame
from honka.engine.index import index_version
from honka.engine.matching import Column
from honka.engine.ranker import Ranker
from honka.engine.training.examples import Example

_TEXT_PENALTY = 60.0
_FAME_PENALTY = 1.0
# Generalised cross-entropy (Zhang and Sabuncu 2018): a label that no wording explains pulls less.
_ROBUSTNESS = 0.15


class Lists(NamedTuple):
    """The candidates of many queries, end to end."""

    table: Column
    """A row for each candidate and a column for each feature."""
    fixed: Column
    """The part of the log odds that is not learnt."""
    right: Column
    sizes: Column


def fit_ranker(examples: Sequence[Example], start: Ranker | None = None) -> Ranker:
    """With `start`, the weights are held near that ranker's and not near zero, so a few pairs do no harm."""
    usable = [example for example in examples if example.right.any()]
    names = [name for features in usable[0].groups.values() for name in features]
    text = np.vstack([_text_table(example) for example in usable])
    fame = np.vstack([example.fame for example in usable])
    lists = Lists(
        np.hstack([text, fame]),
        np.concatenate([example.order for example in usable]),
        np.concatenate([example.right for example in usable]),
        np.array([len(example.right) for example in usable]),
    )
    scale = np.r_[text.std(0).clip(1e-3), np.ones(fame.shape[1])]
    penalty = np.r_[np.full(len(names), _TEXT_PENALTY), np.full(fame.shape[1], _FAME_PENALTY)]
    centre = np.r_[start.arrays["weights"], start.arrays["fame"]] if start else np.zeros(len(scale))
    weights = fit_to_rank(lists, scale, penalty, centre)

    fame_weights = _neutral_at_zero(weights[len(names) :]) if fame.any() else weights[len(names) :]
    arrays = {"weights": weights[: len(names)].astype(np.float32), "fame": fame_weights.astype(np.float32)}
    ranker = Ranker(arrays, {"features": json.dumps(names), "index": index_version()})
    best = [best_by_poem(example, log_odds_of(ranker, example)) for example in examples]
    log_odds, right = (np.concatenate(column) for column in zip(*best, strict=True))
    # The wrong candidates count twice: once more for a like poem that has no honka.
    arrays["calibration"] = calibrate(log_odds, right, np.where(right, 1, 2))
    return ranker


def fit_to_rank(lists: Lists, scale: Column, penalty: Column, centre: Column) -> Column:
    """Softmax over each list, twice: as it is, and without its right answers, when "none" should win.

    The second keeps scores comparable between queries. The penalty is on weights times `scale`.
    """
    table = ((lists.table - lists.table.mean(0)) / scale).astype(np.float32)
    starts = lists.sizes.cumsum() - lists.sizes
    origin = centre * scale

    def loss(parameters: Column) -> tuple[float, Column]:
        weights, none = parameters[:-1], parameters[-1]
        odds = np.exp(np.clip(table @ weights.astype(np.float32) + lists.fixed - none, -60, 60))
        right = np.add.reduceat(odds * lists.right, starts)
        wrong = np.add.reduceat(odds * ~lists.right, starts) + 1
        found, refused = (right / (right + wrong)) ** _ROBUSTNESS, wrong**-_ROBUSTNESS
        on_right = -found * wrong / (right + wrong) / right
        on_wrong = found / (right + wrong) + refused / wrong / 2
        slope = odds * np.where(lists.right, on_right.repeat(lists.sizes), on_wrong.repeat(lists.sizes))
        total = ((1 - found) + (1 - refused) / 2).sum() / _ROBUSTNESS + penalty @ (weights - origin) ** 2 / 2
        return total, np.r_[slope.astype(np.float32) @ table + penalty * (weights - origin), -slope.sum()]

    fitted = minimize(loss, np.r_[origin, 6.0], jac=True, method="L-BFGS-B", options={"maxiter": 150})
    weights: Column = fitted.x[:-1] / scale
    return weights


def calibrate(log_odds: Column, right: Column, weight: Column) -> Column:
    """Platt scaling: the slope and offset that turn log odds into a probability."""
    middle = float(np.quantile(log_odds, 0.99))
    centred = log_odds.astype(float) - middle

    def loss(line: Column) -> tuple[float, Column]:
        z = line[0] * centred + line[1]
        error = weight * (expit(z) - right)
        # The weak pull towards a slope of 1 matters only when pairs are very few.
        total = weight @ (np.logaddexp(0, z) - right * z) + (line[0] - 1) ** 2
        return total, np.array([error @ centred + 2 * (line[0] - 1), error.sum()])

    slope, offset = minimize(loss, [1.0, -3.0], jac=True).x
    return np.array([slope, offset - slope * middle])


def log_odds_of(ranker: Ranker, example: Example) -> Column:
    total: Column = _text_table(example) @ ranker.arrays["weights"] + example.fame @ ranker.arrays["fame"]
    return total + example.order


def best_by_poem(example: Example, log_odds: Column) -> tuple[Column, Column]:
    """The log odds of each candidate poem with copies folded, best first, and whether it is right."""
    order = np.argsort(-log_odds, kind="stable")
    best = order[np.sort(np.unique(example.found[order], return_index=True)[1])]
    return log_odds[best], example.right[best]


def _text_table(example: Example) -> Column:
    return np.array(
        [column for features in example.groups.values() for column in features.values()], np.float32
    ).T


def _neutral_at_zero(weights: Column) -> Column:
    """Shift the anthologies' weights so that a poem of unknown fame has the odds of an average one."""
    fame = shipped_fame()
    average = logsumexp(fame.signs @ weights) - np.log(len(fame.signs))
    shifted: Column = weights - average * (np.arange(len(weights)) < len(fame.anthologies))
    return shifted
