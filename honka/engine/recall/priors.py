"""What dates and anthologies say of a pair before its words are compared."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.snapshot import IndexedCorpus

# Teika tells poets to take their words from the first three anthologies. Any other corpus counts as 0.
_ANTHOLOGY_LOG_ODDS = {"kokin": 1.5, "gosen": 0.3, "shui": 0.3} | dict.fromkeys(
    ("goshui", "kinyo", "shika", "senzai", "shinkokin"), -0.6
)
# An anthology holds older poems too. The chance that one is older than a given date falls by a factor of e
# for about each century between that date and the anthology's.
_YEARS_PER_LOG_ODDS = 100
_IMPOSSIBLE = -20.0

CorpusPrior = Callable[[IndexedCorpus, int], float]
"""The log odds for a corpus's poems, given the query's year (0 if unknown)."""


def order_log_odds(borrower_year: Any, source_year: Any, source_composed: Any = False) -> NDArray[np.float64]:
    """The log of the chance that the source is the older poem. A year of 0 is unknown and says nothing."""
    gap = np.maximum(np.subtract(source_year, borrower_year), 0) * np.logical_and(borrower_year, source_year)
    return np.where(np.logical_and(source_composed, gap), _IMPOSSIBLE, -gap / _YEARS_PER_LOG_ODDS)


def source_prior(corpus: IndexedCorpus, year: int) -> float:
    """Stage one's log odds for a source in this corpus, given the borrower's year."""
    return _ANTHOLOGY_LOG_ODDS.get(corpus.name, 0) + date_prior(corpus, year)


def date_prior(corpus: IndexedCorpus, year: int) -> float:
    """`source_prior` by dates alone, without the bonus for well-known anthologies."""
    return float(order_log_odds(year, corpus.year or 0))


def borrower_prior(corpus: IndexedCorpus, year: int) -> float:
    """Stage one's log odds for a borrower in this corpus, given the source's year."""
    return float(order_log_odds(corpus.year or 0, year))
