"""Folds, and the figures that ranks are summed up in."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from honka.engine.index.window import Column
from honka.training.rankers.examples import Case

FOLDS = 5
CANDIDATES = 300
LAST_RANK = 100
_RESAMPLES = 2000


@dataclass(frozen=True)
class Figures:
    """How one method did on one gold set."""

    method: str
    gold_set: str
    queries: int
    mrr: float
    """Mean reciprocal rank, counting 0 beyond rank 100."""
    low: float
    high: float
    """The ends of a 95% bootstrap interval."""
    ranks: tuple[int, ...]
    """How many queries had their source at rank 1, 2, 3, 4 and 5."""
    top_5: float
    recall: float
    """The share whose source is among the best 300, which for a search is all that stage one finds."""


def folds_of(queries: Sequence[Hashable]) -> Column:
    """A fold for each query. Equal ones share it."""
    distinct = {query: number for number, query in enumerate(dict.fromkeys(queries))}
    shuffled = np.random.default_rng(0).permutation(len(distinct)) % FOLDS
    return shuffled[[distinct[query] for query in queries]]


def folds_of_cases(cases: Sequence[Case]) -> Column:
    """A borrower that stands in two sets, in whatever wording, is in one fold."""
    return folds_of([case.query.own_works[:1] or case.query.reading.key for case in cases])


def splits(folds: Column) -> Iterator[tuple[list[int], list[int]]]:
    """For each fold, the rows to train on and the rows to test."""
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold).tolist(), np.flatnonzero(folds == fold).tolist()


def first_right(right: Column) -> float:
    """The rank of the first right answer in a list, or infinity."""
    return float(right.argmax() + 1) if right.any() else np.inf


def figures(method: str, gold_sets: Sequence[str], ranks: Sequence[float]) -> list[Figures]:
    """For each set, and for all together if there are several."""
    names = list(dict.fromkeys(gold_sets))
    rows = [_summary(method, name, np.array(ranks)[np.array(gold_sets) == name]) for name in names]
    return rows + [_summary(method, "all", np.array(ranks))] * (len(names) > 1)


def _summary(method: str, gold_set: str, ranks: Column) -> Figures:
    reciprocal = (ranks <= LAST_RANK) / ranks
    random = np.random.default_rng(0)
    low, high = np.quantile(
        [random.choice(reciprocal, len(ranks)).mean() for _ in range(_RESAMPLES)], [0.025, 0.975]
    )
    counts = tuple(int((ranks == rank).sum()) for rank in range(1, 6))
    mrr, top_5, recall = (
        round(float(values.mean()), 3) for values in (reciprocal, ranks <= 5, ranks <= CANDIDATES)
    )
    return Figures(
        method, gold_set, len(ranks), mrr, round(float(low), 3), round(float(high), 3), counts, top_5, recall
    )
