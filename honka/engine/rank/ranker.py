"""Stage two: how strongly shared wording suggests that one poem borrows from another."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.building import index_version
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import KANA, Column, Windows
from honka.engine.model import SHIPPED
from honka.engine.own_models import (
    RANKER,
    OutdatedFileError,
    OutdatedModelError,
    model_path,
    note_once,
    own_model,
)
from honka.engine.rank.features.table import GROUPS, Groups, feature_table
from honka.engine.rank.matching import WindowPairs
from honka.engine.rank.network import shipped_relations
from honka.engine.recall.priors import log_of_older
from honka.engine.recall.request import Request
from honka.engine.recall.sources import shared_terms
from honka.engine.recall.strongest import Strongest
from honka.message import Message
from honka.model_files import Arrays, load_weights
from honka.schema.statements import Connection

RANKER_FILE = SHIPPED / "ranker.safetensors"
# The log odds at which the calibration changes slope.
_BEND = -1.0


@dataclass(frozen=True)
class Ranker:
    """A calibrated linear model of the features, capped by the chance that the source is the older poem."""

    groups: ClassVar[Groups] = GROUPS

    arrays: Arrays
    facts: dict[str, str]
    notes: tuple[str, ...] = ()
    """Why it stands in for the user's own ranker."""

    @property
    def version(self) -> str:
        """Changes whenever a score could."""
        return f"{self.facts['digest']}-{shipped_relations().facts['digest']}-{index_version()}"

    @cached_property
    def features(self) -> Sequence[str]:
        return list(json.loads(self.facts["features"]))

    def log_odds(self, pairs: WindowPairs) -> Column:
        return self.calibrated_log_odds(feature_table(pairs, self.groups, self.features), self.prior(pairs))

    @staticmethod
    def sharing_most(
        snapshot: IndexSnapshot, borrowers: Windows, corpora: list[str] | None, count: int
    ) -> Strongest:
        """The windows of the n-gram index among which a borrower's rivals are sought."""
        return Strongest.of(shared_terms(Request(snapshot, borrowers, corpora), count), count)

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
    return log_of_older(pairs.source_older)


def calibration_basis(log_odds: Column) -> Column:
    from_bend = log_odds.astype(float) - _BEND
    return np.array([np.ones_like(from_bend), from_bend.clip(max=0), from_bend.clip(min=0)])


@cache
def shipped_ranker() -> Ranker:
    return Ranker(*load_weights(RANKER_FILE))


def current_ranker(db: Connection) -> Ranker:
    """The user's own, if there is one and it suits this release."""
    shipped = shipped_ranker()
    try:
        own = own_model(db, RANKER, shipped.version)
    except OutdatedFileError as error:
        note_once(model_path(RANKER), Message("models.shipped_instead", fault=error))
        return shipped
    except OutdatedModelError as error:
        return replace(shipped, notes=(Message("models.shipped_instead", fault=error),))
    return Ranker(*own) if own else shipped
