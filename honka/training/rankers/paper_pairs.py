"""The paper's training pairs (section 4.1): true ones, random ones, and ones that share a makurakotoba."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Literal

import numpy as np

from honka.engine.baselines.all_poems import AllPoems
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Column
from honka.errors import HonkaError
from honka.training.rankers.examples import Case

Negatives = Literal["both", "random", "makurakotoba"]
_EPITHETS = 10
_POEMS_PER_EPITHET = 6
_SHORTEST_EPITHET = 5
_FEWEST_PAIRS = 10
_NO_PAIRS = np.zeros((0, 7), np.float32)


def true_pairs(all_poems: AllPoems, cases: Sequence[Case]) -> list[Column]:
    """For each case, the features of its pair with each source."""
    tables = []
    for case in cases:
        rows = np.flatnonzero(np.isin(all_poems.works, list(case.answers)))
        rows = rows[np.unique(all_poems.works[rows], return_index=True)[1]]
        tables.append(all_poems.seven_for(case.query.reading, rows) if len(rows) else _NO_PAIRS)
    return tables


def training_set(
    all_poems: AllPoems, positives: Sequence[Column], cases: Sequence[Case], negatives: Negatives
) -> tuple[Column, Column]:
    """Features and labels. No pair that `cases` name as true is drawn as false."""
    true = np.vstack([_NO_PAIRS, *positives])
    random = np.random.default_rng(0)
    drawn: list[tuple[int, int]] = []
    if negatives != "makurakotoba":
        drawn += map(tuple, random.integers(len(all_poems.keys), size=(len(true), 2)).tolist())
    if negatives != "random":
        drawn += _sharing_an_epithet(all_poems.keys, random)
    known = {
        frozenset((own, answer)) for case in cases for own in case.query.own_works for answer in case.answers
    }
    false = [all_poems.seven_between(a, b) for a, b in drawn if _unrelated(all_poems.works[[a, b]], known)]
    if min(len(true), len(false)) < _FEWEST_PAIRS:
        raise HonkaError("training.too_few_pairs", needed=_FEWEST_PAIRS, true=len(true), false=len(false))
    return np.vstack([true, *false]).astype(float), np.repeat([1, 0], [len(true), len(false)])


def _unrelated(works: Column, known: Collection[frozenset[int]]) -> bool:
    return bool(works[0] != works[1]) and frozenset(works.tolist()) not in known


def _sharing_an_epithet(keys: Sequence[str], random: np.random.Generator) -> list[tuple[int, int]]:
    """Every pair among six poems for each of the ten commonest epithets."""
    epithets = sorted(epithet for epithet in shipped_vocabulary().stock if len(epithet) >= _SHORTEST_EPITHET)
    holders = [[row for row, key in enumerate(keys) if key.startswith(epithet)] for epithet in epithets]
    commonest = sorted(holders, key=len, reverse=True)[:_EPITHETS]
    return [
        pair
        for rows in commonest
        for pair in combinations(random.permutation(rows)[:_POEMS_PER_EPITHET].tolist(), 2)
    ]
