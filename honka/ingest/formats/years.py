"""A date as scholars write it: 1205, 建仁元年(1201), 1209-1213, 承元頃, 寛政中, 13世紀前半, 平安後期."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from honka.errors import HonkaError
from honka.ingest.formats.values import KANJI_DIGITS, UNDATED, kanji_number, shortened
from honka.text.script.normalise import fold

EARLIEST, LATEST = 300, 2200
_ROUGHLY = 3
"""頃 allows this many years on each side."""
_AFTERWARDS = 30
"""以後 is taken as one generation."""
_LONGEST_ERA = 64
_NEAR_NEW_YEAR = {"長和": 1012, "寛正": 1460, "明治": 1868}
"""Eras whose Gregorian month does not show in which lunar year they began."""
_PERIODS = {
    "飛鳥": (592, 710),
    "奈良": (710, 794),
    "平安": (794, 1185),
    "院政": (1086, 1185),
    "鎌倉": (1185, 1333),
    "南北朝": (1336, 1392),
    "室町": (1336, 1573),
    "安土桃山": (1573, 1603),
    "江戸": (1603, 1868),
}
_PARTS = {
    "前半": (0, 1 / 2),
    "後半": (1 / 2, 1),
    "初|前期|early": (0, 1 / 3),
    "中期|中葉|中頃|中ごろ|半ば|mid": (1 / 3, 2 / 3),
    "末|後期|late": (2 / 3, 1),
}

_COUNT = rf"元|\d\d?|[{KANJI_DIGITS}]{{1,3}}"
_FIGURES = re.compile(r"(?<![\d.])\d{3,4}(?![\d世])|(?<=\d\.)\d{4}(?!\d)|(?<=[a-z]\.)\d{3,4}(?!\d)")
_GROUPED = re.compile(r"^([12])[,. '](\d{3})(?:[.,]00?)?$")
_COMPACT_DATE = re.compile(r"^(\d{4})[01]\d[0-3]\d$")
_TIME = re.compile(r"[t ]\d\d?:\d\d.*")
# After a hyphen, 05 is a month.
_SHORTENED = re.compile(r"(\d{3,4})年?\s*(?:[~〜–]\s*(\d\d?)|-\s*(1[3-9]|[2-9]\d))(?![\d月./-])")
_DECADE = re.compile(r"(\d{2,3}0)\s*(?:年代|'?s\b)")
_CENTURY = re.compile(
    rf"(?<!\d)(\d\d?|[{KANJI_DIGITS}]{{1,3}})\s*(?:世紀|(?:st|nd|rd|th)?[ -]?c(?:entury|\b))"
)
_TO = re.compile(r"\s*(?:[~〜–—-]|から|\bto\b)\s*")
_ERA_YEAR = re.compile(rf"\s*({_COUNT})(?:年|$|[./頃ごこ以前後(])")
_KANJI_YEAR = re.compile(rf"(?:西暦)?([{KANJI_DIGITS}]{{1,8}})年?")
_ROUGH = re.compile(r"(?<!中)(?:頃|[ごこ]ろ)|前後|約|^(?:c|ca|circa|about|around)\b|^ca?\d")
_BEFORE = re.compile(r"以前|^(?:before|by|until)\b|^[~〜]|^[^~〜から]*まで")
_AFTER = re.compile(r"以[後降]|^(?:after|since)\b|[~〜]$")


class Date(NamedTuple):
    earliest: int | None
    """None if it gives only the latest year."""
    latest: int
    year: int
    """The year that it names, or the last of several."""


def parse_year(cell: str) -> int | None:
    date = parse_date(cell)
    return date.year if date else None


def date_fields(cell: str) -> dict[str, Any]:
    """A record's `year` and `date`. The wording is kept only if it says more than the year."""
    date = parse_date(cell)
    if date is None:
        return {}
    return {"year": date.year, "date": str(date.year) if date.earliest == date.latest else cell.strip()}


def stored_date(year: int | None, date: str | None) -> Date | None:
    """A stored text's own date. Its year wins over a wording that no longer fits it."""
    if year is None:
        return None
    written = parse_date(date) if date and not date.isdigit() else None
    return written if written and written.year == year else Date(year, year, year)


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> Date | None:
    typed = unicodedata.normalize("NFKC", cell[:200]).strip().casefold()
    if typed in UNDATED:
        return None
    typed = _TIME.sub("", _COMPACT_DATE.sub(r"\1", _GROUPED.sub(r"\1\2", typed)))
    span = _in_figures(typed) or _in_words("".join(fold(char) or char for char in typed))
    if span is None or not EARLIEST <= span[0] <= span[1] <= LATEST or typed.startswith("-"):
        raise HonkaError("row.bad_year", cell=shortened(cell), earliest=EARLIEST, latest=LATEST)
    first, last = span
    margin = _ROUGHLY if _ROUGH.search(typed) else 0
    if _BEFORE.search(typed):
        return Date(None, last + margin, last)
    return Date(first - margin, last + (_AFTERWARDS if _AFTER.search(typed) else margin), last)


def _in_figures(typed: str) -> tuple[int, int] | None:
    if decades := [int(decade) for decade in _DECADE.findall(typed)]:
        # 1200年代 is the century.
        return _part(typed, decades[0], decades[-1] + (9 if decades[-1] % 100 else 99))
    years = [int(figures) for figures in _FIGURES.findall(typed)]
    if shortened := _SHORTENED.search(typed):
        first, ending = shortened[1], shortened[2] or shortened[3]
        last = int(first[: -len(ending)] + ending)
        years.append(last if last >= int(first) else last + 10 ** len(ending))
    if not years:
        return None
    # Years out of order give a span that runs backwards, which is refused.
    return (years[0], years[-1]) if years == sorted(years) else (max(years), min(years))


def _in_words(typed: str) -> tuple[int, int] | None:
    """One date, or two with a dash between. The second may leave out its era, and the first its 世紀."""
    ends = _TO.split(re.sub(r"(?<=[a-z])-", " ", typed))
    ends = [end for end in ends if end and not re.match(rf"閏?(?:{_COUNT})[月日]", end)]
    if not 0 < len(ends) <= 2:
        return None
    start, end = ends[0], ends[-1]
    if (era := _era_of(start)) and re.match(_COUNT, end) and not _era_of(end):
        end = era + end
    if "世紀" in end and re.fullmatch(_COUNT, start):
        start += "世紀"
    first, last = _one_in_words(start), _one_in_words(end)
    return (first[0], last[1]) if first and last else None


def _one_in_words(typed: str) -> tuple[int, int] | None:
    if era := _era_of(typed):
        first, last = _eras()[era]
        rest = typed.removeprefix(era)
        if counted := _ERA_YEAR.match(rest):
            count = _number(counted[1])
            if rest.startswith("代", counted.end()):  # 昭和30年代
                return _part(rest, first + count - 1, min(first + count + 8, last))
            return (first + count - 1,) * 2 if 0 < count <= _LONGEST_ERA else None
        return None if re.search(r"\d", rest) else _part(rest, first, last)
    if century := _CENTURY.search(typed):
        return _part(typed, _number(century[1]) * 100 - 99, _number(century[1]) * 100)
    for period, (first, last) in _PERIODS.items():
        if typed.startswith(period):
            return _part(typed, first, last)
    year = _KANJI_YEAR.match(typed)
    return (kanji_number(year[1]),) * 2 if year else None


def _part(typed: str, first: int, last: int) -> tuple[int, int]:
    for words, (start, end) in _PARTS.items():
        if re.search(words, typed):
            return first + round((last - first) * start), first + int((last - first) * end)
    return first, last


def _number(count: str) -> int:
    return 1 if count == "元" else int(count) if count.isdigit() else kanji_number(count)


def _era_of(typed: str) -> str | None:
    return next((typed[:length] for length in (4, 2) if typed[:length] in _eras()), None)


@cache
def _eras() -> dict[str, tuple[int, int]]:
    """The Western years that answer to each era's first year and its last."""
    from japanera import ERA_DATA_DAIKAKUJI, ERA_DATA_GENERAL, ERA_DATA_JIMYOUIN

    def lunar_year(day: Any) -> int:
        """An era proclaimed in January began in the twelfth month of the old lunar year."""
        return int(day.year - (day.month == 1 and day.year < 1873))

    eras: dict[str, tuple[int, int]] = {}
    for era in (*ERA_DATA_GENERAL, *ERA_DATA_DAIKAKUJI, *ERA_DATA_JIMYOUIN):
        if era.english != "Unknown":
            name = "".join(map(fold, era.kanji))
            first = _NEAR_NEW_YEAR.get(name, lunar_year(era.since))
            eras.setdefault(name, (first, lunar_year(era.until) if era.until else first + _LONGEST_ERA))
    return eras
