"""A year from a date as scholars write it: 1205, 1205年頃, 建仁元年(1201), 明治三十四年."""

import re
import unicodedata
from functools import cache, lru_cache

from honka.errors import HonkaError
from honka.ingest.formats.values import KANJI_DIGITS, UNDATED, kanji_number, shortened
from honka.text.script.normalise import fold

EARLIEST, LATEST = 300, 2200
_FIGURES = re.compile(r"(?<![\d.])\d{3,4}(?![\d世])|(?<=\d\.)\d{4}(?!\d)|(?<=[a-z]\.)\d{3,4}(?!\d)")
_GROUPED = re.compile(r"^([12])[,. '](\d{3})(?:[.,]00?)?$")
_COMPACT_DATE = re.compile(r"^(\d{4})[01]\d[0-3]\d$")
_TIME = re.compile(r"[T ]\d\d?:\d\d.*")
_RANGE = re.compile(r"\d{3,4}年?\s*[~〜–]\s*\d|^\d{3,4}年?\s*-\s*(?:1[3-9]|[2-9]\d)$|\d0s|\d年代")
_ERA_YEAR = re.compile(rf"([^\W\d]{{2,4}}?)\s*(元|\d\d?|[{KANJI_DIGITS}]{{1,3}})(?:年|$|[./])")
_KANJI_YEAR = re.compile(rf"(?:西暦)?([{KANJI_DIGITS}]{{1,8}})年?")
_LONGEST_ERA = 64
_NEAR_NEW_YEAR = {"長和": 1012, "寛正": 1460, "明治": 1868}
"""Eras whose Gregorian month does not show in which lunar year they began."""


@lru_cache(maxsize=4096)
def parse_year(cell: str) -> int | None:
    typed = unicodedata.normalize("NFKC", cell[:200]).strip()
    if typed.casefold() in UNDATED:
        return None
    typed = _TIME.sub("", _COMPACT_DATE.sub(r"\1", _GROUPED.sub(r"\1\2", typed)))
    years = {int(figures) for figures in _FIGURES.findall(typed)}
    if len(years) > 1 or _RANGE.search(typed):
        raise HonkaError("row.year_range", cell=shortened(cell))
    year = years.pop() if years else _written_out("".join(fold(char) or char for char in typed))
    if year is None or not EARLIEST <= year <= LATEST or typed.startswith("-"):
        raise HonkaError("row.bad_year", cell=shortened(cell), earliest=EARLIEST, latest=LATEST)
    return year


def _written_out(typed: str) -> int | None:
    if (match := _ERA_YEAR.match(typed)) and (first := _first_years().get(match[1])):
        count = 1 if match[2] == "元" else int(match[2]) if match[2].isdigit() else kanji_number(match[2])
        return first + count - 1 if 0 < count <= _LONGEST_ERA else None
    match = _KANJI_YEAR.match(typed)
    return kanji_number(match[1]) if match else None


@cache
def _first_years() -> dict[str, int]:
    """The Western year that answers to each era's 元年."""
    from japanera import ERA_DATA_DAIKAKUJI, ERA_DATA_GENERAL, ERA_DATA_JIMYOUIN

    years = dict(_NEAR_NEW_YEAR)
    for era in (*ERA_DATA_GENERAL, *ERA_DATA_DAIKAKUJI, *ERA_DATA_JIMYOUIN):
        # An era proclaimed in January began in the twelfth month of the old lunar year.
        lunar_year = era.since.year - (era.since.month == 1 and era.since.year < 1873)
        if era.english != "Unknown":
            years.setdefault("".join(map(fold, era.kanji)), lunar_year)
    return years
