"""Fits the ranker of verses: wording from halves of tanka, and then fame and calibration from haiku."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from honka.engine.index.fame import shipped_fame
from honka.engine.index.window import Column
from honka.engine.rank.features.verse import RENOWN
from honka.engine.rank.ranker import calibration_basis
from honka.engine.rank.ranking import best_of_works
from honka.engine.rank.verse_ranker import VerseRanker, relation_inputs
from honka.model_files import Arrays
from honka.training.rankers.examples import Example
from honka.training.rankers.fitting import lists_of
from honka.training.rankers.listwise import calibrate, fit_linear, fit_logistic
from honka.training.verses.examples import Haiku

_FOLDS = 4
_WORDING_PENALTY, _FAME_PENALTY = 60.0, 1.5
# The labelled haiku were picked for their shared words, and so understate how much renown counts.
_RENOWN_RAISED = 1.25
# The poets of haikai favoured other anthologies than those of waka did, so little of that is carried over.
_ANTHOLOGIES_CARRIED = 0.3
_NO_RIVAL = -12.0
# The log odds down to which the labeller saw nearly every pair.
_WELL_LABELLED, _WITH_LONG_LISTS = -1.0, -4.5


class HeldOut(NamedTuple):
    """Each pair of a haiku and a candidate work, scored by a ranker that did not learn from that haiku."""

    haiku: Column
    log_odds: Column
    """Not calibrated. Within a haiku, the best comes first."""
    honka: Column
    similar: Column


def fit_verse_ranker(halves: Sequence[Example], haiku: Sequence[Haiku]) -> tuple[VerseRanker, HeldOut]:
    names = halves[0].names
    of_source = np.strings.startswith(names, RENOWN)
    scale = np.where(of_source, 1, np.vstack([each.table for each in halves]).std(0).clip(0.05))
    penalty = np.where(of_source, _FAME_PENALTY, _WORDING_PENALTY)

    def moved(weights: Column, examples: Sequence[Example]) -> tuple[Column, float]:
        change, bias = fit_linear(
            lists_of(examples, [each.table @ weights + each.prior for each in examples]), scale, penalty
        )
        return weights + change, bias

    def for_haiku(labelled: Sequence[Haiku]) -> tuple[Column, float]:
        weights, bias = moved(start, _to_learn(labelled))
        return weights * np.where(of_source, _RENOWN_RAISED, 1), bias

    start, _ = moved(np.zeros(len(names)), halves)
    start[np.isin(names, [RENOWN + name for name in shipped_fame().anthologies])] *= _ANTHOLOGIES_CARRIED
    by_fold = [
        for_haiku([each for row, each in enumerate(haiku) if row % _FOLDS != fold]) for fold in range(_FOLDS)
    ]
    held_out = _held_out(haiku, by_fold)
    weights, bias = for_haiku(haiku)
    arrays = {"weights": weights.astype(np.float32), "bias": np.array([bias], np.float32)}
    arrays |= _calibration(held_out, haiku)
    return VerseRanker(arrays, {"features": json.dumps(names)}), held_out


def _calibration(pairs: HeldOut, haiku: Sequence[Haiku]) -> Arrays:
    """It is fitted to the pairs that the labeller saw, and carried on down at the same slope.

    An allusion by one or two words is mostly not labelled, and would teach that there is no such thing.
    """
    least = np.array([_WITH_LONG_LISTS if each.read_through else _WELL_LABELLED for each in haiku])
    weight = np.array([each.weight for each in haiku])[pairs.haiku] * (pairs.log_odds > least[pairs.haiku])
    offset, _, slope = calibrate(pairs.log_odds, pairs.honka, weight)
    calibration = np.array([offset, slope, slope])
    inputs = relation_inputs(*calibrated(calibration, pairs, haiku))
    honka = fit_logistic(inputs, pairs.honka, weight)
    similar = fit_logistic(inputs, pairs.similar, weight * ~pairs.honka)
    return {"calibration": calibration, "relations": np.array([honka, similar])}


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
    for row, (example, similar, *_) in enumerate(haiku):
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
