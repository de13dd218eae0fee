"""Which of a haiku's kigo sets its season."""

from collections.abc import Sequence
from functools import cache

from honka.haiku.kigo import Kigo
from honka.haiku.kigo_finding import KigoUse
from honka.text.word_lists import table


def main_kigo(uses: Sequence[KigoUse]) -> Kigo | None:
    """The kigo that sets the season. Of equals, it is the later."""

    if any(use.kigo.season == "新年" and use.kigo.word not in _yielding() for use in uses):
        uses = [use for use in uses if "春" not in use.kigo.word] or uses  # The old New Year was in spring.
    return sorted(uses, key=_strength)[-1].kigo if uses else None


def _strength(use: KigoUse) -> float:
    """The weights were chosen on those of Shiki's haiku that have kigo of two seasons."""
    kigo = use.kigo
    names_season, seen_all_year = kigo.season in kigo.word, kigo.word in _yielding()
    return (
        6 * (names_season - seen_all_year) + 2 * use.stressed + len(kigo.reading) + (kigo.category == "人事")
    )


@cache
def _yielding() -> set[str]:
    return {word for [word] in table("kigo_yielding")}
