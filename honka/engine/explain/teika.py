"""Teika's three rules for honkadori, as far as the data can settle them."""

import numpy as np

from honka.engine.index.dates import NO_POET, SURE, Dates, older_probability
from honka.engine.results import Ruling, TeikaRules
from honka.schema.poem import Poem

# "Poets of the last seventy or eighty years" (Eiga no taigai).
_CONTEMPORARY_YEARS = 70
_MOST_KANA = 7 + 7 + 4


def teika_rules(borrower: Poem | None, source: Poem | None, old_poet: Ruling, shared_kana: int) -> TeikaRules:
    return TeikaRules(
        old_poet=old_poet,
        amount="kept" if shared_kana <= _MOST_KANA else "broken",
        new_theme=_new_theme(borrower, source),
    )


def old_poet_rulings(borrowers: Dates, sources: Dates) -> list[Ruling]:
    """Where both poems have a date or a dated poet, the likelier ruling. An anthology's year only bounds a
    poem's, so it must leave little doubt."""
    old = older_probability(sources, borrowers, by=_CONTEMPORARY_YEARS)
    needed = np.where((borrowers["earliest"] > 0) & (sources["earliest"] > 0), 0.5, SURE)
    same_poet = (borrowers["poet"] == sources["poet"]) & (sources["poet"] > NO_POET)
    rulings: list[Ruling] = np.select(
        [same_poet, old >= needed, 1 - old >= needed], ["broken", "kept", "broken"], "unknown"
    ).tolist()
    return rulings


def _new_theme(borrower: Poem | None, source: Poem | None) -> Ruling:
    """Each season is a theme of its own."""
    if not (borrower and source and borrower.theme and source.theme):
        return "unknown"
    return "broken" if borrower.theme == source.theme else "kept"
