"""The probability of each relation between two poems."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from honka.engine.index.dates import older_probability
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Column, Windows
from honka.engine.rank.features import circumstances, likeness
from honka.engine.rank.matching import Features, Side, WindowPairs
from honka.engine.rank.network import HONKA, REVERSED, SIMILAR, RelationModel, shipped_relations, softmax
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.rivals import against_rivals, rival_candidates, rivals_of
from honka.engine.rank.standing import Standing, standing_features
from honka.engine.recall.candidates import Candidates

# The network weighs dates itself. It is overruled only where they all but rule a direction out.
_DATES_RULE_OUT = 0.1


class Related(NamedTuple):
    """What the model makes of some pairs, each a row."""

    probabilities: Column
    """A column for each of RELATIONS."""
    features: Features
    third_poem: Column
    """The pk of an older poem that has the shared words too, or 0."""

    def take(self, rows: Column) -> "Related":
        features = {name: column[rows] for name, column in self.features.items()}
        return Related(self.probabilities[rows], features, self.third_poem[rows])


def relate(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    borrowers: Windows,
    sources: Windows,
    model: RelationModel | None = None,
) -> Related:
    """Row by row. The result depends on the two poems and on the borrower's rivals, and on nothing else."""
    model = model or shipped_relations()
    features, third_poem = relation_features(snapshot, ranker, model.standing, borrowers, sources)
    logits = model.logits(features)
    if "relation_change" in ranker.arrays:
        logits += model.inputs(features) @ ranker.arrays["relation_change"]
    return Related(within_dates(softmax(logits), borrowers, sources), features, third_poem)


def relation_features(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    standing: Standing,
    borrowers: Windows,
    sources: Windows,
    rivals_within: list[str] | None = None,
    find_rivals: Callable[[IndexSnapshot, Windows, list[str] | None], Candidates] = rival_candidates,
) -> tuple[Features, Column]:
    """The features of each pair, and its third poem. `rivals_within` is for training."""
    packed = np.ascontiguousarray(borrowers).view(f"V{borrowers.itemsize}")
    _, first, rows = np.unique(packed, return_index=True, return_inverse=True)
    distinct = borrowers[first]
    rivals = rivals_of(snapshot, ranker, standing, distinct, find_rivals(snapshot, distinct, rivals_within))

    pairs = WindowPairs(Side(distinct, rows), Side(sources, np.arange(len(sources))), shipped_vocabulary())
    features = {name: column for group in ranker.groups.values() for name, column in group(pairs).items()}
    table = np.array([features[name] for name in ranker.features], np.float32)
    features["wording"] = ranker.calibrated_log_odds(table, np.zeros(len(pairs))).round(3)
    for group in (likeness.likeness, circumstances.time, circumstances.occasion, circumstances.themes):
        features |= group(pairs)
    features |= standing_features(pairs, standing)
    log_odds = ranker.calibrated_log_odds(table, ranker.prior(pairs)).round(3)
    of_rivals, third_poem = against_rivals(pairs, log_odds, features["standing"], rivals.of(rows))
    return features | of_rivals, third_poem


def within_dates(probabilities: Column, borrowers: Windows, sources: Windows) -> Column:
    """No poem borrows from a later one. What the dates take from either direction goes to `similar`."""
    older = np.nan_to_num(older_probability(sources, borrowers), nan=0.5)
    allowed = probabilities.copy()
    for relation, possible in ((HONKA, older), (REVERSED, 1 - older)):
        allowed[:, relation] *= np.clip(possible / _DATES_RULE_OUT, 1e-6, 1)
    allowed[:, SIMILAR] += 1 - allowed.sum(1)
    return allowed.clip(0)
