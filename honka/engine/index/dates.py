"""When a poem was made, as a distribution over years, and the probability that one poem is the older.

`older_probability` in schema/sql/08_poets.sql is the same in SQL. A test holds the two equal.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Literal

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
_BANDS = np.arange(len(AGES) + 1)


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

    It is NaN if either is undated. Each date has a density of five steps, so the integral is a sum over
    pairs of their edges.
    """
    (mine, my_steps), (theirs, their_steps) = _density(these), _density(those)
    lead = (theirs[..., None, :] - mine[..., :, None] - by).clip(0)
    probability = -((lead * lead * their_steps[..., None, :]).sum(-1) * my_steps).sum(-1) / 2
    known = (these["latest"] != 0) & (those["latest"] != 0)
    return np.where(known, np.abs(probability.round(6)), np.nan)


def _density(dates: Dates) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The edges of the bands in years, latest first, and how much the density changes at each."""
    ascribed = dates["dated_by"] == DatedBy.ASCRIPTION
    earliest = np.where(ascribed, _AFTER_MANYO, dates["earliest"])[..., None]
    end = np.where(ascribed, _AFTER_MANYO + _ASCRIBED_YEARS, dates["latest"] + 1.0)[..., None]
    oldest = np.where(end > _HEIAN, _AFTER_MANYO, end - _MANYO_YEARS)
    by_age = np.maximum(end - np.append(AGES, np.inf), oldest + _NARROWEST_BAND * _BANDS[::-1])
    edges = np.where(earliest > 0, end - (end - earliest) * _BANDS / len(AGES), by_age)

    anonymous = dates["poet"] == ANONYMOUS
    in_kokin = (dates["latest"] >= _HEIAN) & (dates["latest"] <= _KOKIN)
    in_anthology = np.where(anonymous, 2 + in_kokin, 1)
    row = np.where(
        dates["earliest"] > 0, 0, np.where(dates["dated_by"] == DatedBy.ANTHOLOGY, in_anthology, 4)
    )
    heights = _SHARES[row] / (edges[..., :-1] - edges[..., 1:])
    steps = np.zeros(edges.shape)
    steps[..., :-1] = heights
    steps[..., 1:] -= heights
    return edges, steps
