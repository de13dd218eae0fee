"""The small network that gives the probability of each relation, and its file."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from honka.engine.index.window import Column
from honka.engine.model import SHIPPED
from honka.engine.rank.matching import Features
from honka.engine.rank.standing import Standing
from honka.engine.results import RELATIONS
from honka.model_files import Arrays, load_weights

RELATIONS_FILE = SHIPPED / "relations.safetensors"
HONKA, REVERSED, VARIANT, EXCHANGE, SIMILAR, NONE = range(len(RELATIONS))
_FEATURE_RANGE = 6.0
# The ranker never met a variant, and is surest of those.
_SUREST_WORDING = 1.5


@dataclass(frozen=True)
class RelationModel:
    """One hidden layer. Several networks that were trained apart stand side by side in it."""

    arrays: Arrays
    facts: dict[str, str]

    @cached_property
    def features(self) -> list[str]:
        return list(json.loads(self.facts["features"]))

    @cached_property
    def standing(self) -> Standing:
        return Standing(*(self.arrays[name] for name in Standing._fields))

    def inputs(self, features: Features) -> Column:
        table = np.array([features[name] for name in self.features], float).T
        scaled: Column = ((table - self.arrays["mean"]) / self.arrays["scale"]).clip(
            -_FEATURE_RANGE, _FEATURE_RANGE
        )
        return scaled

    def logits(self, features: Features) -> Column:
        """The odds of honka are a blend of the network's and the ranker's, which learnt from other labels."""
        # In 64 bits, so that the digits that are kept do not depend on how many pairs are scored together.
        inputs = self.inputs(features)
        hidden = (inputs @ self.arrays["hidden"] + self.arrays["hidden_bias"]).clip(0)
        logits: Column = hidden @ self.arrays["output"] + inputs @ self.arrays["direct"] + self.arrays["bias"]
        others = np.logaddexp.reduce(np.delete(logits, HONKA, 1), 1)
        older = np.where(features["dated"], features["older_by_0"], 1)
        of_ranker = features["wording"].clip(max=_SUREST_WORDING) + np.log(older + 1e-9)
        share, offset = self.arrays["blend"]
        logits[:, HONKA] += share * (of_ranker + others - logits[:, HONKA]) + offset
        return logits


@cache
def shipped_relations() -> RelationModel:
    return RelationModel(*load_weights(RELATIONS_FILE))


def softmax(logits: Column) -> Column:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    probabilities: Column = odds / odds.sum(1, keepdims=True)
    return probabilities
