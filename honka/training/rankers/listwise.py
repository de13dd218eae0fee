"""Learning to rank: a linear model fitted to lists of candidates, and its calibration."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from honka.engine.index.window import Column
from honka.engine.rank.ranker import calibration_basis

# Generalised cross-entropy (Zhang and Sabuncu 2018): a label that the features cannot explain counts less.
_ROBUSTNESS = 0.15
_NONE_WEIGHT = 0.5


class Lists(NamedTuple):
    """The candidates of many queries, end to end."""

    table: Column
    """A row for each candidate and a column for each feature."""
    fixed: Column
    """The part of the log odds that is not being learnt."""
    right: Column
    sizes: Column


def list_loss(lists: Lists, learnt: Column) -> tuple[float, Column]:
    """The loss, and its slope for each candidate's log odds against "none of these".

    It is a softmax over each list, twice: as it is, and without its right answers, when "none" should win.
    The second keeps scores comparable between queries.
    """
    starts = lists.sizes.cumsum() - lists.sizes
    odds = np.exp(np.clip(learnt + lists.fixed, -60, 60), dtype=float)
    right = np.add.reduceat(odds * lists.right, starts)
    wrong = np.add.reduceat(odds * ~lists.right, starts) + 1
    found, refused = (right / (right + wrong)) ** _ROBUSTNESS, _NONE_WEIGHT * wrong**-_ROBUSTNESS
    on_right = -found * wrong / (right + wrong) / right.clip(1e-30)
    on_wrong = found / (right + wrong) + refused / wrong
    slope = odds * np.where(lists.right, on_right.repeat(lists.sizes), on_wrong.repeat(lists.sizes))
    return -(found + refused).sum() / _ROBUSTNESS, slope.astype(np.float32)


def fit_linear(lists: Lists, scale: Column, penalty: Column) -> tuple[Column, float]:
    """Weights and a bias. The L2 penalty is on the weights times `scale`."""
    mean = lists.table.mean(0)
    table = ((lists.table - mean) / scale).astype(np.float32)

    def loss(parameters: Column) -> tuple[float, Column]:
        weights, bias = parameters[:-1].astype(np.float32), parameters[-1]
        total, slope = list_loss(lists, table @ weights + bias)
        return total + float(penalty @ weights**2) / 2, np.r_[slope @ table + penalty * weights, slope.sum()]

    start = -np.log(lists.sizes.mean()) - lists.fixed.mean()
    fitted = minimize(
        loss, np.r_[np.zeros(len(scale)), start], jac=True, method="L-BFGS-B", options={"maxiter": 150}
    ).x
    return fitted[:-1] / scale, float(fitted[-1] - mean @ (fitted[:-1] / scale))


def calibrate(log_odds: Column, right: Column, weight: Column) -> Column:
    """Platt scaling with one bend: an offset, and the slopes below and above it.

    Very close matches need the gentler slope, since many are fellow borrowers and not the source.
    """
    basis = calibration_basis(log_odds)
    # The weak pull towards slopes of 1 matters only when pairs are very few.
    pull = np.array([0, 1, 1])

    def loss(line: Column) -> tuple[float, Column]:
        z = line @ basis
        total = weight @ (np.logaddexp(0, z) - right * z) + pull @ (line - 1) ** 2
        return total, basis @ (weight * (expit(z) - right)) + 2 * pull * (line - 1)

    bounds = [(None, None), (0.1, None), (0.1, None)]
    line: Column = minimize(loss, [0.0, 1.0, 1.0], jac=True, method="L-BFGS-B", bounds=bounds).x
    return line


def fit_logistic(inputs: Column, right: Column, weight: Column, penalty: float = 1.0) -> Column:
    """A ridge logistic regression. `inputs` has a row for each feature, and a row of ones for a bias."""

    def loss(line: Column) -> tuple[float, Column]:
        z = line @ inputs
        total = weight @ (np.logaddexp(0, z) - right * z) + penalty * (line @ line) / 2
        return total, inputs @ (weight * (expit(z) - right)) + penalty * line

    line: Column = minimize(loss, np.zeros(len(inputs)), jac=True, method="L-BFGS-B").x
    return line
