"""What dates and anthologies say of a pair before its words are compared."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.dates import Dates, collected_in, made_in, older_probability
from honka.engine.index.snapshot import IndexedCorpus

# Teika tells poets to take their words from the first three anthologies. Any other corpus counts as 0.
_ANTHOLOGY_LOG_ODDS = {"kokin": 1.5, "gosen": 0.3, "shui": 0.3} | dict.fromkeys(
    ("goshui", "kinyo", "shika", "senzai", "shinkokin"), -0.6
)
_IMPOSSIBLE = -20.0
# Stage one sees only a corpus's year, and a poem's own date or its poet may yet show it to be old.
_LEAST_FOR_CORPUS = -4.0
_YEARS_AT_ONCE = 64

CorpusPrior = Callable[[IndexedCorpus, int], float]
"""The log odds for a corpus's poems, given the query's latest year (0 if unknown)."""


def log_older(sources: Dates, borrowers: Dates) -> NDArray[np.float64]:
    """The log of the probability that each source is the older poem. An undated poem says nothing."""
    return log_of_older(older_probability(sources, borrowers))


def log_of_older(probability: NDArray[np.float64]) -> NDArray[np.float64]:
    """The same from that probability, which is NaN where a poem is undated."""
    return np.log(np.maximum(np.fmin(probability, 1), np.exp(_IMPOSSIBLE)))


def _log_share_by(compiled: int, year: int) -> float:
    """The log of the share of a corpus's poems that existed by a year."""
    if not year or compiled <= year:
        return 0.0
    return _log_shares_from(compiled, year - year % _YEARS_AT_ONCE)[year % _YEARS_AT_ONCE]


@cache
def _log_shares_from(compiled: int, first: int) -> list[float]:
    years = made_in(first + np.arange(_YEARS_AT_ONCE))
    shares: list[float] = np.maximum(log_older(collected_in([compiled]), years), _LEAST_FOR_CORPUS).tolist()
    return shares


def source_prior(corpus: IndexedCorpus, year: int) -> float:
    """Stage one's log odds for a source in this corpus, given the borrower's year."""
    return _ANTHOLOGY_LOG_ODDS.get(corpus.name, 0) + date_prior(corpus, year)


def date_prior(corpus: IndexedCorpus, year: int) -> float:
    """`source_prior` by dates alone, without the bonus for well-known anthologies."""
    return _log_share_by(corpus.year or 0, year)


def borrower_prior(corpus: IndexedCorpus, year: int) -> float:
    """Stage one's log odds for a borrower in this corpus, given the source's year."""
    return _log_share_by(year, corpus.year) if corpus.year else 0.0
