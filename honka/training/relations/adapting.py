"""Moving the shipped model of relations towards a user's pairs and verdicts."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.rank.network import shipped_relations, softmax
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import aligned, closest_windows
from honka.engine.rank.relations import relation_features
from honka.engine.results import RELATIONS
from honka.training.rankers.examples import Case

# A handful of verdicts moves like pairs a little, and some hundreds can overrule the shipped labels.
_PENALTY = 300.0


def relation_change(snapshot: IndexSnapshot, ranker: Ranker, cases: Sequence[Case]) -> tuple[Column, int]:
    """What each input adds to each relation's logit, and how many of the queries had a pair to learn from."""
    judged = [(case, work, relation) for case in cases for work, relation in case.relations]
    model = shipped_relations()
    shape = len(model.features), len(RELATIONS)
    if not judged:
        return np.zeros(shape), 0
    sources = [snapshot.windows(snapshot.windows_in([work])) for _, work, _ in judged]
    windows = closest_windows(ranker, [case.query.windows for case, _, _ in judged], sources)
    features, _ = relation_features(snapshot, ranker, model.standing, aligned(*windows))
    inputs, start = model.inputs(features), model.logits(features)
    wanted = np.eye(len(RELATIONS))[[RELATIONS.index(relation) for _, _, relation in judged]]

    def loss(flat: Column) -> tuple[float, Column]:
        change = flat.reshape(shape)
        probabilities = softmax(start + inputs @ change)
        total = -np.log((probabilities * wanted).sum(1) + 1e-12).sum() + _PENALTY * (flat @ flat) / 2
        return total, (inputs.T @ (probabilities - wanted) + _PENALTY * change).ravel()

    fitted = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x.reshape(shape)
    return fitted, sum(bool(case.relations) for case in cases)
