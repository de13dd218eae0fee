"""Trains the prose ranker on labelled passages, synthetic ones, and a sample of the tale's others."""

import json

import numpy as np

from honka.engine.index.fame import shipped_fame
from honka.engine.index.tale_phrases import shipped_tale_phrases
from honka.engine.index.window import Column
from honka.engine.rank.features.key_phrases import TAKERS
from honka.engine.rank.features.setting import context, taste_of_tales
from honka.engine.rank.matching import Features
from honka.engine.rank.prose_ranker import ProseRanker, weighed
from honka.engine.rank.quoted_spans import Quoted, quoted_in
from honka.errors import HonkaError
from honka.training.rankers.listwise import Lists, calibrate, fit_linear
from honka.training.rankers.prose_passages import PLAIN, ProseExamples
from honka.training.rankers.synthetic import SYNTHETIC

_FEWEST = 10
# The labelled passages are half of those that the notes mark, which are one in twenty of the Genji's.
_PLAIN_PER_QUOTING = 20
_CALIBRATED_POEMS = 10
# On weights of scaled features. Wording has many features that say the same, and fame has few.
_PENALTY, _COUNT_PENALTY, _FAME_PENALTY = 25.0, 5.0, 1.0
_COUNTS = (TAKERS, "takers_in_tales", "older_than_genji", "theme_around")


def fit_prose_ranker(examples: ProseExamples, learnt: Column | None = None) -> ProseRanker:
    """From the passages that `learnt` marks. Its probability is for running prose, which seldom quotes."""
    setting = examples.setting
    learnt = np.ones(len(examples.labelled), bool) if learnt is None else learnt
    plain, synthetic = (examples.of_set(name) for name in (PLAIN, SYNTHETIC))
    quoting = learnt & ~plain & ~synthetic
    if (quoting & _found(examples)).sum() < _FEWEST:
        raise HonkaError("training.too_few_queries", needed=_FEWEST)
    # A made-up quotation has no theme around it, and follows no tale's taste.
    made_up = synthetic[setting.passage]
    taste, around = (
        {name: column * ~made_up for name, column in features.items()}
        for features in (taste_of_tales(setting, shipped_tale_phrases()), context(setting))
    )
    some_plain = learnt & plain & ((learnt & plain).cumsum() <= quoting.sum())
    features = examples.wording | around | taste | {SYNTHETIC: made_up}
    weights, bias = _fit(examples, features, learnt & _found(examples) | some_plain)
    del weights[SYNTHETIC]

    # The taste that is usual among likely candidates goes into the bias, for prose that lacks it.
    of_taste = weighed(weights, taste)
    wording = weighed(weights, examples.wording) + bias
    real = (learnt & ~synthetic)[setting.passage]
    odds = np.exp(np.minimum(wording, np.quantile(wording[real], 0.99))) * real
    usual = np.log(odds @ np.exp(of_taste) / odds.sum())
    ranker = _ranker(examples, weights, bias + usual, usual)

    quoted = quoted_by(ranker, examples, _CALIBRATED_POEMS)
    plain_weight = _PLAIN_PER_QUOTING * quoting.sum() / (learnt & plain).sum()
    weight = (quoting + plain_weight * (learnt & plain))[quoted.passage] * quoted.is_first
    ranker.arrays["calibration"] = calibrate(quoted.log_odds, examples.right[quoted.best], weight)
    return ranker


def fit_without_labels(examples: ProseExamples) -> ProseRanker:
    """A ranker of wording alone, from the synthetic and the plain passages."""
    chosen = examples.of_set(SYNTHETIC) & _found(examples) | examples.of_set(PLAIN)
    return _ranker(examples, *_fit(examples, examples.wording, chosen))


def quoted_by(ranker: ProseRanker, examples: ProseExamples, top: int) -> Quoted:
    wording = weighed(ranker.weights, examples.wording)
    return quoted_in(examples.setting, ranker, wording + ranker.arrays["bias"].astype(float), top)


def _found(examples: ProseExamples) -> Column:
    """Whether each passage has its source among its candidates."""
    found: Column = np.bincount(examples.setting.passage, examples.right, len(examples.labelled)) > 0
    return found


def _fit(examples: ProseExamples, features: Features, chosen: Column) -> tuple[dict[str, float], float]:
    passage, names = examples.setting.passage, list(features)
    rows = chosen[passage]
    table = np.array([column[rows] for column in features.values()], np.float32).T
    lists = Lists(table, np.zeros(len(table)), examples.right[rows], np.unique_counts(passage[rows]).counts)
    unscaled = np.isin(names, [*shipped_fame().names, SYNTHETIC])
    penalty = np.select([unscaled, np.isin(names, _COUNTS)], [_FAME_PENALTY, _COUNT_PENALTY], _PENALTY)
    weights, bias = fit_linear(lists, np.where(unscaled, 1, table.std(0).clip(0.02)), penalty)
    return dict(zip(names, weights.tolist(), strict=True)), bias


def _ranker(examples: ProseExamples, weights: dict[str, float], bias: float, usual: float = 0) -> ProseRanker:
    arrays = {
        "weights": [*weights.values()],
        "bias": [bias],
        "usual_taste": [usual],
        "calibration": [-1, 1, 1],
    }
    facts = {"features": json.dumps(list(weights)), "of_wording": json.dumps(list(examples.wording))}
    return ProseRanker({name: np.array(values, np.float32) for name, values in arrays.items()}, facts)
