"""Season words, and the list of them that ships with honka."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from honka.errors import HonkaError
from honka.text.word_lists import table

SEASONS = {"春": "spring", "夏": "summer", "秋": "autumn", "冬": "winter", "新年": "new-year"}
NO_SEASON = "雑"
MODEL_WRITTEN, SHIKI = BUILT_IN = "model-written", "shiki"

_SEASON_NAMED = {
    name: season
    for season, names in {
        "春": "春 はる haru spring",
        "夏": "夏 なつ natsu summer",
        "秋": "秋 あき aki autumn fall",
        "冬": "冬 ふゆ fuyu winter 暮 歳末",
        "新年": "新年 しんねん shinnen newyear 正月 新春",
        NO_SEASON: "雑 ぞう 無季 むき none",
    }.items()
    for name in names.split()
}
_SEASON_WITH_PART = re.compile("[三初仲中晩]?(.+?)(?:の部)?")


@dataclass(frozen=True, slots=True)
class Kigo:
    word: str
    reading: str
    """In modern hiragana."""
    season: str
    category: str = ""
    variants: tuple[str, ...] = ()
    inflects: str = ""
    """verb, adjective or nothing."""
    source: str = MODEL_WRITTEN


def season_named(name: str) -> str:
    """春 for spring, はる or 晩春, and so on."""
    plain = re.sub(r"[\s_'-]", "", unicodedata.normalize("NFKC", name).lower())
    part = _SEASON_WITH_PART.fullmatch(plain)
    season = _SEASON_NAMED.get(plain) or (part and _SEASON_NAMED.get(part[1]))
    if not season:
        seasons = [f"{english} ({season})" for season, english in SEASONS.items()]
        raise HonkaError("haiku.unknown_season", name=name[:20], choices=seasons)
    return season


@cache
def shipped_kigo() -> list[Kigo]:
    return [
        Kigo(word, reading, season, category, tuple(variants.split()), inflects)
        for word, reading, season, category, variants, inflects in table("kigo")
    ]
