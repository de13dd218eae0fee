"""Features of two poems' circumstances: their dates, poets, places and themes."""

import numpy as np

from honka.engine.index.dates import ANONYMOUS, NO_POET, DatedBy, Dates, probability_of_lead
from honka.engine.index.places import NUMBER_BITS, THEMES
from honka.engine.index.window import Column
from honka.engine.rank.matching import Features, Side, WindowPairs

# The ends of the Man'yōshū, of the first three anthologies, and of the ages before and of the Shinkokinshū.
_AGES = (800, 1010, 1170, 1240)
_LOVE = THEMES.index("love") + 1
_LAST_SEASON = THEMES.index("winter") + 1
# About how old a poem is that is only known to precede its corpus.
_USUAL_AGE = 50
_DATED_CLOSELY = np.isin(list(DatedBy), (DatedBy.DATE, DatedBy.POET))


def time(pairs: WindowPairs) -> Features:
    borrower, source = pairs.borrower.dates, pairs.source.dates
    dated = (borrower["latest"] > 0) & (source["latest"] > 0)
    gap = (middle_year(borrower) - middle_year(source)) * dated
    first_found = (pairs.borrower["year"].astype(float) - pairs.source["year"]) * dated
    return {
        "dated": dated,
        "older_by_0": np.fmax(pairs.source_older, 0),
        "older_by_40": _lead(pairs.source, pairs.borrower, 40),
        "older_by_100": _lead(pairs.source, pairs.borrower, 100),
        "later_by_40": _lead(pairs.borrower, pairs.source, 40),
        "gap": np.arcsinh(gap / 30),
        "gap_when_first_found": np.arcsinh(first_found / 30),
        **_age("borrower", pairs.borrower),
        **_age("source", pairs.source),
    }


def _lead(these: Side, those: Side, years: int) -> Column:
    """0 where a poem is undated."""
    return np.fmax(probability_of_lead(these.density, those.density, years), 0)


def middle_year(dates: Dates) -> Column:
    latest = dates["latest"].astype(float)
    year: Column = np.where(dates["earliest"] > 0, (dates["earliest"] + latest) / 2, latest - _USUAL_AGE)
    return year


def _age(name: str, side: Side) -> Features:
    dates = side.dates
    dated, year = dates["latest"] > 0, middle_year(dates)
    return {
        f"{name}_undated": ~dated,
        f"{name}_dated_closely": _DATED_CLOSELY[dates["dated_by"]],
        f"{name}_anonymous": dates["poet"] == ANONYMOUS,
        f"{name}_in_old_japanese": dated & (side["year"] < _AGES[0]),
        **{f"{name}_before_{end}": dated * np.clip(0.5 + (end - year) / 60, 0, 1) for end in _AGES},
    }


def occasion(pairs: WindowPairs) -> Features:
    borrower, source = pairs.borrower, pairs.source
    same_corpus = (borrower["place"] >> NUMBER_BITS == source["place"] >> NUMBER_BITS) & (source["place"] > 0)
    apart = np.where(same_corpus, np.abs(borrower["place"] - source["place"]), np.inf)
    answers = (borrower["answers"] == source["entry"]) | (source["answers"] == borrower["entry"])
    return {
        "same_corpus": same_corpus,
        **{f"within_{count}": apart <= count for count in (0, 1, 4, 30)},
        "reply": answers & (np.minimum(borrower["entry"], source["entry"]) > 0),
        "answers_another": (borrower["answers"] > 0) & ~answers,
        "same_poet": (borrower["poet"] == source["poet"]) & (source["poet"] > NO_POET),
    }


def themes(pairs: WindowPairs) -> Features:
    borrower, source = pairs.borrower["theme"], pairs.source["theme"]
    known = (borrower > 0) & (source > 0)
    return {
        "same_theme": known & (borrower == source),
        "new_theme": known & (borrower != source),
        "borrower_on_love": borrower == _LOVE,
        "source_on_love": source == _LOVE,
        "borrower_on_season": (borrower > 0) & (borrower <= _LAST_SEASON),
        "source_on_season": (source > 0) & (source <= _LAST_SEASON),
    }
