"""Teika's three rules for honkadori, as far as the data can settle them."""

import numpy as np

from honka.engine.index.dates import NO_POET, SURE, Dates, older_probability
from honka.engine.results import Ruling, TeikaRules
from honka.schema.poem import Poem

# "Poets of the last seventy or eighty years" (Eiga no taigai).
_CONTEMPORARY_YEARS = 70
_MOST_KANA = 7 + 7 + 4
_THEMES = {
    "season": "春夏秋冬",
    "love": "恋戀",
    "celebration": "賀祝",
    "parting": "別",
    "travel": "旅",
    "lament": "哀挽",
    "religion": "神釈釋",
    "miscellany": "雑雜物誹俳",
}


def teika_rules(borrower: Poem | None, source: Poem | None, old_poet: Ruling, shared_kana: int) -> TeikaRules:
    books = [poem.book if poem else None for poem in (borrower, source)]
    return TeikaRules(
        old_poet=old_poet,
        amount="kept" if shared_kana <= _MOST_KANA else "broken",
        new_theme=_new_theme(books[0], books[1]),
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


def _new_theme(borrower: str | None, source: str | None) -> Ruling:
    themes = [_theme(borrower or ""), _theme(source or "")]
    if None in themes:
        return "unknown"
    return "broken" if themes[0] == themes[1] else "kept"


def _theme(book: str) -> str | None:
    """Each season is a theme of its own."""
    for theme, kanji_of_theme in _THEMES.items():
        for kanji in kanji_of_theme:
            if kanji in book:
                return kanji if theme == "season" else theme
    return None
