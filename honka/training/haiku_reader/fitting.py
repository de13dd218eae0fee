"""Fitting the weights so that the likely readings of each haiku, metre aside, are those that agree with it.

The loss is the marginal likelihood over each haiku's likeliest readings, with a Gaussian prior.
"""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise
from math import log

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from honka.text.reader.haiku.entry import CLASSES, Entry
from honka.text.reader.haiku.search import EDGE, Step
from honka.text.reader.haiku.weights import CONNECTION, CUT, UNIDIC_UNIT, WORD_COST, word_features
from honka.training.haiku_reader.readings import Readings

_SPREADS = {"#": 1.5, "/": 0.75, " > ": 0.4}
"""How far a weight may stray from its prior, by the sign in its name: a length, a word or a pair."""
_SPREAD_OF_A_TRAIT, _SPREAD_OF_A_SCALE = 0.4, 0.002
_ITERATIONS = 120
_BREAK_SHARE = 0.7
"""The words on each side of a line break partly tell the same thing, so each counts for less than in full."""


class Table:
    """A row for each reading. Its columns count words and pairs of classes, each of which has features."""

    def __init__(self) -> None:
        self._columns: dict[Hashable, int] = {}
        self._features: list[list[tuple[str, float]]] = [[(CONNECTION, 1.0)]]
        self._cells, self._values, self._row_ends = array("i"), array("f"), array("i", [0])
        self._likelihoods, self._firsts, self._weights = array("f"), array("i"), array("f")
        self._at_breaks: Counter[str] = Counter()
        self._between_words: Counter[str] = Counter()

    def add(self, readings: Readings, weight: float) -> None:
        self._count_breaks(readings.paths[0])
        if max(readings.likelihoods) < 1.5 * min(readings.likelihoods):
            return
        self._firsts.append(len(self._likelihoods))
        self._weights.append(weight)
        self._likelihoods.extend(readings.likelihoods)
        chars, look = readings.lattice.chars, readings.lattice.look
        for steps in readings.paths:
            cells = [self._word(chars[step.start : step.end], step.entry, look) for step in steps]
            connections = 0
            for before, after in pairwise([None, *(step.entry for step in steps), None]):
                cost, is_cut = readings.search.connection(before, after)
                connections += cost
                classes = (before.word_class if before else EDGE, after.word_class if after else EDGE)
                cells.append(self._pair(None if is_cut else classes))
            self._cells.extend([0, *cells])
            self._values.extend([connections / UNIDIC_UNIT, *[1.0] * len(cells)])
            self._row_ends.append(len(self._cells))

    def fit(self, priors: Mapping[str, float]) -> dict[str, float]:
        names = sorted({name for features in self._features for name, _ in features})
        matrix = self._matrix({name: index for index, name in enumerate(names)})
        prior, spread = (
            np.array([priors.get(name, 0.0) for name in names]),
            np.array(list(map(_spread, names))),
        )
        firsts, weights, likelihoods = (
            np.array(self._firsts),
            np.array(self._weights),
            np.array(self._likelihoods),
        )
        owner = np.repeat(np.arange(len(firsts)), np.diff([*firsts, len(likelihoods)]))

        def loss(shift: np.ndarray) -> tuple[float, np.ndarray]:
            costs = matrix @ (prior + shift * spread)
            chances = np.exp(np.minimum.reduceat(costs, firsts)[owner] - costs)
            chances /= np.add.reduceat(chances, firsts)[owner]
            evidence = np.add.reduceat(chances * likelihoods, firsts)
            slope = weights[owner] * chances * (likelihoods / evidence[owner] - 1)
            return shift @ shift / 2 - weights @ np.log(evidence), shift + spread * (matrix.T @ slope)

        found = minimize(
            loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}
        )
        return {
            **priors,
            **dict(zip(names, (prior + found.x * spread).tolist(), strict=True)),
            **self._break_costs(),
        }

    def _matrix(self, index: dict[str, int]) -> csr_array:
        """Each row less the first of its haiku, which leaves few cells."""
        rows = csr_array(
            (self._values, self._cells, self._row_ends), (len(self._likelihoods), len(self._features))
        )
        rows = rows - rows[np.repeat(self._firsts, np.diff([*self._firsts, len(self._likelihoods)]))]
        cells = [(row, index[name], value) for row, each in enumerate(self._features) for name, value in each]
        columns, names, values = zip(*cells, strict=True)
        return csr_array(rows @ csr_array((values, (columns, names)), (len(self._features), len(index))))

    def _word(self, typed: str, entry: Entry, look: str) -> int:
        key = typed, entry.kana, entry.word_class, entry.traits, entry.cost, look
        if key not in self._columns:
            features = [(name, 1.0) for name in word_features(typed, entry, look)]
            self._new_column(key, [*features, (WORD_COST, entry.cost / UNIDIC_UNIT)])
        return self._columns[key]

    def _pair(self, classes: tuple[int, int] | None) -> int:
        if classes not in self._columns:
            self._new_column(
                classes, [(" > ".join(CLASSES[each] for each in classes) if classes else CUT, 1.0)]
            )
        return self._columns[classes]

    def _new_column(self, key: Hashable, features: Iterable[tuple[str, float]]) -> None:
        self._columns[key] = len(self._features)
        self._features.append(list(features))

    def _count_breaks(self, steps: list[Step]) -> None:
        for before, after in pairwise(steps):
            sides = f"{CLASSES[before.entry.word_class]} >", f"> {CLASSES[after.entry.word_class]}"
            self._between_words.update(sides)
            self._at_breaks.update(sides if after.line_break == 0 else ())

    def _break_costs(self) -> dict[str, float]:
        """By the log odds of a break beside each class, against even odds."""
        return {
            side: max(
                0.0, _BREAK_SHARE * log((total - self._at_breaks[side] + 1) / (self._at_breaks[side] + 1))
            )
            for side, total in self._between_words.items()
            if total > 300 and not side.startswith(("> 連濁", "> 助詞", "> 助動詞", "> 接尾", "接頭"))
        }


def _spread(name: str) -> float:
    if name in (CONNECTION, WORD_COST):
        return _SPREAD_OF_A_SCALE
    return next((spread for sign, spread in _SPREADS.items() if sign in name), _SPREAD_OF_A_TRAIT)
