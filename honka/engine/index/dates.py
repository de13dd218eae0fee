"""When a poem was made, as a distribution over years, and the probability that one poem is the older.

`older_probability` in schema/sql/08_poets.sql is the same in SQL. A test holds the two equal.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.schema.poem import Poem

DATE_FIELDS = [
    ("earliest", "<i2"),  # 0 if only the latest year is known
    ("latest", "<i2"),  # 0 if undated
    ("dated_by", "u1"),
    ("poet", "<i4"),  # the same number for the same person, NO_POET or ANONYMOUS
]
DATE_NAMES = [name for name, _ in DATE_FIELDS]
NO_POET, ANONYMOUS = 0, -1
Dates = NDArray[Any]
"""Records that have these fields, such as windows."""
Direction = Literal["forward", "backward", "unknown"]
SURE = 0.85
"""Dates show an order if they make it this likely."""


class DatedBy(IntEnum):
    """What a poem's years rest on. The column attribution.dated_by has these names in lower case."""

    NOTHING = 0
    DATE = 1
    POET = 2
    ANTHOLOGY = 3
    CORPUS = 4
    ASCRIPTION = 5
    """The life of a poet before the Heian period, for a poem that only a later anthology has."""


# A poem known only to precede its corpus has an age in one of five bands, which begin at these ages.
AGES = np.array([0, 30, 80, 160, 320])
# The first two are measured on the poems whose poets have dates, by benchmarks/poets.py. The famous poets are
# all recorded, so a poem without a dated poet is like those of the minor ones.
_MINOR_POET = (0.4, 0.44, 0.135, 0.023, 0.002)
_ANY_POET = (0.26, 0.3, 0.21, 0.15, 0.08)
# These two are judgements. The Kokinshū's anonymous poems are its oldest layer, and a tale or a personal
# collection is mostly of its own generation.
_ANONYMOUS_IN_KOKIN = (0.05, 0.4, 0.55, 0, 0)
_NO_ANTHOLOGY = (0.8, 0.17, 0.02, 0.007, 0.003)
_SHARES = np.array([(0.2,) * 5, _MINOR_POET, _ANY_POET, _ANONYMOUS_IN_KOKIN, _NO_ANTHOLOGY])
_KOKIN, _HEIAN = 905, 794
# A later poem that is no copy of one in the Man'yōshū is taken to be later than all of it, even one
# that is ascribed to Hitomaro. Such a poem is mostly a later form of a Man'yō poem, and is placed just after.
_AFTER_MANYO = 760
_ASCRIBED_YEARS = 10
_MANYO_YEARS = 160
_NARROWEST_BAND = 5
_BANDS = np.arange(len(AGES) + 1)[:, None]
_AGE_AT_EDGE = np.append(AGES, np.inf)[:, None]
_ROOM_AT_EDGE = _NARROWEST_BAND * _BANDS[::-1]


class Density(NamedTuple):
    """Of some dates: a row for each edge of their bands, latest first."""

    edges: NDArray[np.float64]
    """In years. NaN for an undated poem."""
    steps: NDArray[np.float64]
    """How much the density changes at each."""

    def take(self, places: NDArray[np.integer]) -> "Density":
        return Density(self.edges.take(places, 1), self.steps.take(places, 1))


def date_record(
    earliest: int | None, latest: int | None, dated_by: str | None, person: int
) -> tuple[int, ...]:
    """From the columns of the table `attribution`."""
    return earliest or 0, latest or 0, DatedBy[(dated_by or "nothing").upper()], person


def dates_of_poems(poems: Iterable[Poem]) -> Dates:
    return np.array([date_record(p.earliest, p.latest, p.dated_by, p.person) for p in poems], DATE_FIELDS)


def made_in(years: Any) -> Dates:
    dates = np.zeros(np.shape(years), DATE_FIELDS)
    dates["earliest"], dates["latest"], dates["dated_by"] = years, years, DatedBy.DATE
    return dates


def collected_in(years: Any) -> Dates:
    """The date of a poem by anyone at all in an anthology of each year."""
    dates = np.zeros(np.shape(years), DATE_FIELDS)
    dates["latest"], dates["dated_by"], dates["poet"] = years, DatedBy.ANTHOLOGY, ANONYMOUS
    return dates


def order_of(borrowers: Dates, sources: Dates) -> list[tuple[Direction, float | None]]:
    """For each pair, its direction and the probability that the source is the older."""
    return [
        (
            "forward" if p >= SURE else "backward" if p <= round(1 - SURE, 6) else "unknown",
            None if np.isnan(p) else p,
        )
        for p in older_probability(sources, borrowers).tolist()
    ]


def older_probability(these: Dates, those: Dates, by: int = 0) -> NDArray[np.float64]:
    """The probability that each of these poems is older than the other, by so many years at least.

    It is NaN if either is undated.
    """
    return probability_of_lead(density(these), density(those), by)


def probability_of_lead(these: Density, those: Density, by: int = 0) -> NDArray[np.float64]:
    """The same from densities. Each has five steps, so the integral is a sum over pairs of their edges."""
    lead = np.maximum(those.edges[:, None] - (these.edges + by), 0)
    lead *= lead
    lead *= those.steps[:, None]
    probability: NDArray[np.float64] = np.abs(((lead.sum(0) * these.steps).sum(0) / 2).round(6))
    return probability


def density(dates: Dates) -> Density:
    first, last, dated_by, poet = (dates[name].ravel() for name in DATE_NAMES)
    ascribed = dated_by == DatedBy.ASCRIPTION.value
    earliest = np.where(ascribed, _AFTER_MANYO, first)
    end = np.where(ascribed, _AFTER_MANYO + _ASCRIBED_YEARS, last + 1.0)
    end[last == 0] = np.nan
    oldest = np.where(end > _HEIAN, _AFTER_MANYO, end - _MANYO_YEARS)
    by_age = np.maximum(end - _AGE_AT_EDGE, oldest + _ROOM_AT_EDGE)
    edges = np.where(earliest > 0, end - (end - earliest) * _BANDS / len(AGES), by_age)

    in_anthology = np.where(poet == ANONYMOUS, 2 + ((last >= _HEIAN) & (last <= _KOKIN)), 1)
    row = np.where(dated_by == DatedBy.ANTHOLOGY.value, in_anthology, 4) * (first <= 0)
    heights = _SHARES.T.take(row, 1) / (edges[:-1] - edges[1:])
    steps = np.zeros(edges.shape)
    steps[:-1] = heights
    steps[1:] -= heights
    return Density(*(table.reshape(len(_BANDS), *dates.shape) for table in (edges, steps)))
