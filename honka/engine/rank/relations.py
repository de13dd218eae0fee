"""The probability of each relation between two poems."""

from typing import NamedTuple

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.features import circumstances, likeness
from honka.engine.rank.features.table import feature_table
from honka.engine.rank.matching import Features, WindowPairs
from honka.engine.rank.network import HONKA, REVERSED, SIMILAR, RelationModel, shipped_relations, softmax
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import log_odds_of
from honka.engine.rank.rivals import RIVAL_CANDIDATES, RivalCandidates, against_rivals, best_rivals
from honka.engine.rank.standing import Standing
from honka.engine.recall.candidates import Candidates, candidates_in

# The network weighs dates itself. It is overruled only where they all but rule a direction out.
_DATES_RULE_OUT = 0.1
_GROUPS = (likeness.likeness, circumstances.time, circumstances.occasion, circumstances.themes)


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
    pairs: WindowPairs,
    model: RelationModel | None = None,
    rivals: RivalCandidates | None = None,
) -> Related:
    """The result depends on the two poems and on the borrower's rivals, and on nothing else."""
    model = model or shipped_relations()
    features, third_poem = relation_features(snapshot, ranker, model.standing, pairs, rivals)
    logits = model.logits(features)
    if "relation_change" in ranker.arrays:
        logits += model.inputs(features) @ ranker.arrays["relation_change"]
    return Related(within_dates(softmax(logits), pairs.source_older), features, third_poem)


def rival_candidates(
    snapshot: IndexSnapshot, ranker: Ranker, borrowers: Windows, corpora: list[str] | None = None
) -> Candidates:
    return candidates_in(ranker.sharing_most(snapshot, borrowers, corpora, RIVAL_CANDIDATES))


def relation_features(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    standing: Standing,
    pairs: WindowPairs,
    rivals: RivalCandidates | None = None,
    rivals_within: list[str] | None = None,
) -> tuple[Features, Column]:
    """The features of each pair, and its third poem. `rivals_within` is for training."""
    borrowers = pairs.borrower.windows
    if rivals:
        rivals = rivals.of(borrowers)
    else:
        found = rival_candidates(snapshot, ranker, borrowers, rivals_within)
        rivals = RivalCandidates(borrowers, found, log_odds_of(snapshot, ranker, borrowers, found))

    features = pairs.features([*ranker.groups.values(), *_GROUPS, standing.features])
    table = feature_table(pairs, ranker.groups, ranker.features)
    features["wording"] = ranker.calibrated_log_odds(table, np.zeros(len(pairs))).round(3)
    log_odds = ranker.calibrated_log_odds(table, ranker.prior(pairs)).round(3)
    best = best_rivals(snapshot, standing, rivals).take(pairs.borrower.rows)
    of_rivals, third_poem = against_rivals(pairs, log_odds, features["standing"], best)
    return features | of_rivals, third_poem


def within_dates(probabilities: Column, source_older: Column) -> Column:
    """No poem borrows from a later one. What the dates take from either direction goes to `similar`."""
    older = np.where(np.isnan(source_older), 0.5, source_older)
    allowed = probabilities.copy()
    for relation, possible in ((HONKA, older), (REVERSED, 1 - older)):
        allowed[:, relation] *= np.clip(possible / _DATES_RULE_OUT, 1e-6, 1)
    allowed[:, SIMILAR] += 1 - allowed.sum(1)
    return allowed.clip(0)
