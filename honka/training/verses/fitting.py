"""Fits the ranker of verses: wording from halves of tanka, and then fame and calibration from haiku."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from honka.engine.index.fame import shipped_fame
from honka.engine.index.window import Column
from honka.engine.rank.features.verse import OF_SOURCE
from honka.engine.rank.ranker import calibration_basis
from honka.engine.rank.ranking import best_of_works
from honka.engine.rank.verse_ranker import VerseRanker, relation_inputs
from honka.training.rankers.examples import Example
from honka.training.rankers.fitting import lists_of
from honka.training.rankers.listwise import calibrate, fit_linear
from honka.training.verses.examples import Haiku

_FOLDS = 4
_WORDING_PENALTY, _FAME_PENALTY = 30.0, 1.5
# The poets of haikai favoured other anthologies than those of waka did, so little of that is carried over.
_ANTHOLOGIES_CARRIED = 0.3
_NO_RIVAL = -12.0


class HeldOut(NamedTuple):
    """Each pair of a haiku and a candidate work, scored by a ranker that did not learn from that haiku."""

    haiku: Column
    log_odds: Column
    """Not calibrated. Within a haiku, the best comes first."""
    honka: Column
    similar: Column


def fit_verse_ranker(halves: Sequence[Example], haiku: Sequence[Haiku]) -> tuple[VerseRanker, HeldOut]:
    names = halves[0].names
    of_source = np.isin(names, [*shipped_fame().names, *OF_SOURCE])
    scale = np.where(of_source, 1, np.vstack([each.table for each in halves]).std(0).clip(0.05))
    penalty = np.where(of_source, _FAME_PENALTY, _WORDING_PENALTY)

    def moved(weights: Column, examples: Sequence[Example]) -> tuple[Column, float]:
        change, bias = fit_linear(
            lists_of(examples, [each.table @ weights + each.prior for each in examples]), scale, penalty
        )
        return weights + change, bias

    start, _ = moved(np.zeros(len(names)), halves)
    start[np.isin(names, shipped_fame().anthologies)] *= _ANTHOLOGIES_CARRIED
    by_fold = [
        moved(start, _to_learn([each for row, each in enumerate(haiku) if row % _FOLDS != fold]))
        for fold in range(_FOLDS)
    ]
    held_out = _held_out(haiku, by_fold)
    weights, bias = moved(start, _to_learn(haiku))
    weight = np.array([each.weight for each in haiku])[held_out.haiku]
    arrays = {
        "weights": weights.astype(np.float32),
        "bias": np.array([bias], np.float32),
        "calibration": calibrate(held_out.log_odds, held_out.honka, weight),
    }
    inputs = relation_inputs(*calibrated(arrays["calibration"], held_out, haiku))
    others = ~held_out.honka
    arrays["relations"] = np.array(
        [
            _logistic(inputs, held_out.honka, weight),
            _logistic(inputs[:, others], held_out.similar[others], weight[others]),
        ]
    )
    return VerseRanker(arrays, {"features": json.dumps(names)}), held_out


def calibrated(calibration: Column, pairs: HeldOut, haiku: Sequence[Haiku]) -> tuple[Column, Column, Column]:
    """The arguments of `VerseRanker.relations` for these pairs."""
    log_odds = calibration @ calibration_basis(pairs.log_odds)
    rows, first = np.arange(len(log_odds)), pairs.haiku.searchsorted(pairs.haiku)
    rival = np.where(rows == first, first + 1, first).clip(max=len(rows) - 1)
    is_rival = (pairs.haiku[rival] == pairs.haiku) & (rival != rows)
    best_rival = np.where(is_rival, log_odds[rival], _NO_RIVAL).clip(_NO_RIVAL)
    return log_odds, best_rival, np.array([each.latest for each in haiku])[pairs.haiku]


def _to_learn(haiku: Sequence[Haiku]) -> list[Example]:
    """A poem that a haiku only resembles is still the one that a reader thinks of. A source counts twice."""
    resembling = [
        replace(each.example, right=each.example.right | np.isin(each.example.found, list(each.similar)))
        for each in haiku
    ]
    return resembling + [each.example for each in haiku if each.example.right.any()]


def _held_out(haiku: Sequence[Haiku], by_fold: Sequence[tuple[Column, float]]) -> HeldOut:
    parts = []
    for row, (example, similar, _, _) in enumerate(haiku):
        weights, bias = by_fold[row % _FOLDS]
        log_odds = example.table @ weights + bias + example.prior
        best = best_of_works(log_odds, example.found)
        parts.append(
            (
                np.full(len(best), row),
                log_odds[best],
                example.right[best],
                np.isin(example.found[best], list(similar)),
            )
        )
    return HeldOut(*map(np.concatenate, zip(*parts, strict=True)))


def _logistic(inputs: Column, right: Column, weight: Column) -> Column:
    def loss(line: Column) -> tuple[float, Column]:
        z = line @ inputs
        return weight @ (np.logaddexp(0, z) - right * z) + line @ line / 2, inputs @ (
            weight * (expit(z) - right)
        ) + line

    line: Column = minimize(loss, np.zeros(len(inputs)), jac=True, method="L-BFGS-B").x
    return line
