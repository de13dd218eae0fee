"""The paper's training pairs (section 4.1): true ones, random ones, and ones that share a makurakotoba."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Literal

import numpy as np

from honka.engine.anthology import Anthology
from honka.engine.matching import Column
from honka.engine.training.examples import Case
from honka.engine.vocabulary import shipped_vocabulary
from honka.errors import HonkaError

Negatives = Literal["both", "random", "makurakotoba"]
_EPITHETS = 10
_POEMS_PER_EPITHET = 6
_SHORTEST_EPITHET = 5
_FEWEST_PAIRS = 10


def true_pairs(anthology: Anthology, cases: Sequence[Case]) -> list[Column]:
    """For each case, the features of its pair with each source."""
    tables = []
    for case in cases:
        rows = np.flatnonzero(np.isin(anthology.groups, list(case.answers)))
        rows = rows[np.unique(anthology.groups[rows], return_index=True)[1]]
        tables.append(
            anthology.seven_for(case.query.reading, rows) if len(rows) else np.zeros((0, 7), np.float32)
        )
    return tables


def training_set(
    anthology: Anthology, positives: Sequence[Column], cases: Sequence[Case], negatives: Negatives
) -> tuple[Column, Column]:
    """Features and labels. No pair that `cases` name as true is drawn as false."""
    true = np.vstack(positives)
    random = np.random.default_rng(0)
    drawn: list[tuple[int, int]] = []
    if negatives != "makurakotoba":
        drawn += map(tuple, random.integers(len(anthology.keys), size=(len(true), 2)).tolist())
    if negatives != "random":
        drawn += _sharing_an_epithet(anthology.keys, random)
    known = {
        frozenset((own, answer)) for case in cases for own in case.query.own_groups for answer in case.answers
    }
    false = [anthology.seven_between(a, b) for a, b in drawn if _unrelated(anthology.groups[[a, b]], known)]
    if min(len(true), len(false)) < _FEWEST_PAIRS:
        raise HonkaError(
            f"This method needs {_FEWEST_PAIRS} true and {_FEWEST_PAIRS} false pairs, and there are "
            f"{len(true)} and {len(false)}. Give more pairs, or load more poems."
        )
    return np.vstack([true, *false]).astype(float), np.repeat([1, 0], [len(true), len(false)])


def _unrelated(groups: Column, known: Collection[frozenset[int]]) -> bool:
    return bool(groups[0] != groups[1]) and frozenset(groups.tolist()) not in known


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
