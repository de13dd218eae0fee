"""The probability that one poem borrows from another."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from honka import settings
from honka.engine.index.building import index_version
from honka.engine.index.window import KANA, Column
from honka.engine.model import SHIPPED
from honka.engine.rank.features.table import GROUPS, Groups, feature_table
from honka.engine.rank.matching import WindowPairs
from honka.engine.recall.priors import order_log_odds
from honka.errors import ModelError
from honka.model_files import Arrays, load_weights

RANKER_FILE = "ranker.safetensors"
# The log odds at which the calibration changes slope.
_BEND = -1.0


@dataclass(frozen=True)
class Ranker:
    """A calibrated linear model of the features, capped by the chance that the source is the older poem."""

    groups: ClassVar[Groups] = GROUPS

    arrays: Arrays
    facts: dict[str, str]

    @property
    def version(self) -> str:
        """Changes whenever a score could."""
        return f"{self.facts['digest']}-{index_version()}"

    @cached_property
    def features(self) -> Sequence[str]:
        return list(json.loads(self.facts["features"]))

    def log_odds(self, pairs: WindowPairs) -> Column:
        return self.calibrated_log_odds(feature_table(pairs, self.groups, self.features), self.prior(pairs))

    @staticmethod
    def prior(pairs: WindowPairs) -> Column:
        """The log of the highest probability that a pair can have, whatever its words.

        A chōka has many windows, and so many chances to match. Each stands for only its share of the poem.
        """
        share = np.minimum(KANA / pairs.borrower["whole_length"], 1)
        prior: Column = dates_of(pairs) + np.log(share)
        return prior

    def raw_log_odds(self, table: Column) -> Column:
        """From a row for each feature to log odds that are not yet calibrated."""
        # In 32 bits, the last digits would depend on how many pairs are scored together.
        log_odds: Column = self.arrays["weights"].astype(float) @ table + self.arrays["bias"]
        return log_odds

    def calibrated_log_odds(self, table: Column, prior: Column) -> Column:
        calibrated = np.einsum(
            "k,kp->p", self.arrays["calibration"], calibration_basis(self.raw_log_odds(table))
        )
        log_probability = prior - np.logaddexp(0, -calibrated.clip(max=30))
        log_odds: Column = log_probability - np.log(-np.expm1(log_probability))
        return log_odds

    @staticmethod
    def probability(log_odds: Column) -> NDArray[np.float64]:
        return np.exp(-np.logaddexp(0, -log_odds))


def dates_of(pairs: WindowPairs) -> Column:
    return order_log_odds(pairs.borrower["year"], pairs.source["year"], pairs.source["composed"])


def calibration_basis(log_odds: Column) -> Column:
    from_bend = log_odds.astype(float) - _BEND
    return np.array([np.ones_like(from_bend), from_bend.clip(max=0), from_bend.clip(min=0)])


def own_ranker_path() -> Path:
    """Where `honka train ranker` puts its result, which then takes the shipped ranker's place."""
    return settings.home() / "models" / RANKER_FILE


def current_ranker() -> Ranker:
    path = own_ranker_path() if own_ranker_path().exists() else SHIPPED / RANKER_FILE
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _load(path: Path, modified: int) -> Ranker:
    ranker = Ranker(*load_weights(path))
    if not path.is_relative_to(SHIPPED) and ranker.facts["index"] != index_version():
        raise ModelError("models.ranker_outdated", path=path)
    return ranker
