"""Season words, and finding them among the words of a haiku."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from honka.errors import HonkaError
from honka.haiku.verse import Spoken
from honka.text import morae
from honka.text.kana import KANJI, is_kana, key_of
from honka.text.normalise import normalise
from honka.text.sound import sound_key
from honka.text.tables import table

SEASONS = {"春": "spring", "夏": "summer", "秋": "autumn", "冬": "winter", "新年": "new-year"}
NO_SEASON = "雑"
MODEL_WRITTEN = "model-written"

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
_KANJI = re.compile(f"[{KANJI}]")
_ROWS = "わいうえお かきくけこ がぎぐげご さしすせそ たちつてと はひふへほ ばびぶべぼ まみむめも やいゆえよ"
_GRADES = {row[2]: row for row in (*_ROWS.split(), "らりるれろ")}
_EUPHONY = {"く": "い", "ぐ": "い", "つ": "っ", "る": "っ", "う": "っ", "ふ": "う", "む": "ん", "ぶ": "ん"}
_ADJECTIVE_ENDINGS = (
    "し",
    "き",
    "く",
    "さ",
    "い",
    "う",
    "かり",
    "かる",
    "から",
    "かれ",
    "かっ",
    "けれ",
    "げ",
)
_LONGEST_IN_WORDS = 8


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


@dataclass(frozen=True, slots=True)
class KigoUse:
    """A kigo in a haiku."""

    kigo: Kigo
    text: str
    """As the haiku spells it."""
    first: int
    end: int
    """Its words are `words[first:end]`."""


def season_named(name: str) -> str:
    """春 for spring, はる or 晩春, and so on."""
    plain = re.sub(r"[\s_'-]", "", unicodedata.normalize("NFKC", name).lower())
    part = _SEASON_WITH_PART.fullmatch(plain)
    season = _SEASON_NAMED.get(plain) or (part and _SEASON_NAMED.get(part[1]))
    if not season:
        seasons = ", ".join(f"{english} ({season})" for season, english in SEASONS.items())
        raise HonkaError(f"{name[:20]!r} is not a season. Give one of {seasons}.")
    return season


@cache
def shipped_kigo() -> list[Kigo]:
    return [
        Kigo(word, reading, season, category, tuple(variants.split()), inflects)
        for word, reading, season, category, variants, inflects in table("kigo")
    ]


class Saijiki:
    """A list of kigo. Of two with one spelling and reading, the earlier wins."""

    def __init__(self, kigo: Iterable[Kigo]) -> None:
        self.kigo = list(kigo)
        self._spelt: dict[str, list[Kigo]] = defaultdict(list)
        self._sounded: dict[str, list[Kigo]] = defaultdict(list)
        # Dictionary forms come first, so that the noun 霞 wins over a form of the verb 霞む.
        for forms in (_dictionary_form, _inflected):
            for entry in self.kigo:
                for spelling in _spellings(entry):
                    for form in forms(spelling, entry.inflects):
                        self._spelt[key_of(form)].append(entry)
                for form in forms(entry.reading, entry.inflects):
                    self._sounded[sound_key(form)].append(entry)

    def find(self, words: Sequence[Spoken]) -> list[KigoUse]:
        """The kigo among these words, in order. Where two overlap, the longer wins."""
        matches = [
            KigoUse(entry, "".join(word.text for word in words[first:end]), first, end)
            for first in range(len(words))
            for end, entry in self._starting(words, first)
        ]
        uses: list[KigoUse] = []
        for use in sorted(matches, key=lambda use: -sum(word.morae for word in words[use.first : use.end])):
            if all(use.end <= other.first or other.end <= use.first for other in uses):
                uses.append(use)
        return sorted((use for use in uses if use.kigo.season != NO_SEASON), key=lambda use: use.first)

    def look_up(self, typed: str) -> Kigo | None:
        """The kigo with this spelling, or else with this reading."""
        chars = normalise(typed).chars
        spelt = (e for e in self._spelt.get(key_of(chars), []) if chars in _spellings(e))
        sounded = (
            e for e in self._sounded.get(sound_key(chars), []) if sound_key(e.reading) == sound_key(chars)
        )
        entry = next(spelt, None) or max(sounded, key=lambda e: e.reading == chars, default=None)
        return entry if entry and entry.season != NO_SEASON else None

    def _starting(self, words: Sequence[Spoken], first: int) -> Iterator[tuple[int, Kigo]]:
        if words[first].is_dependent and is_kana(words[first].chars):
            return
        chars = kana = ""
        for end, word in enumerate(words[first : first + _LONGEST_IN_WORDS], first + 1):
            chars, kana = chars + word.chars, kana + word.kana
            spelt, sounded = self._spelt.get(key_of(chars), []), self._sounded.get(sound_key(kana), [])
            if spelt or sounded:
                run = words[first:end]
                found = [entry for entry in spelt if _is_spelt(entry, run, entry in sounded)]
                found = found or [entry for entry in sounded if _is_sounded(entry, run)]
                if found:
                    alike = [entry for entry in found if entry.source == found[0].source and entry in sounded]
                    yield end, (alike or found)[0]


def main_kigo(uses: Sequence[KigoUse]) -> Kigo | None:
    """The kigo that sets the season: one that names it, else the longest, else the last."""
    ranked = sorted(uses, key=lambda use: (use.kigo.season in use.kigo.word, len(use.kigo.reading)))
    return ranked[-1].kigo if ranked else None


def _is_spelt(entry: Kigo, words: Sequence[Spoken], sounds_alike: bool) -> bool:
    if any(_KANJI.search(word.chars) for word in words):
        # 月 read がつ counts months.
        return sounds_alike or len(words) > 1 or not words[0].is_dependent
    chars = "".join(word.chars for word in words)
    return chars == entry.reading or _is_sounded(entry, words)


def _is_sounded(entry: Kigo, words: Sequence[Spoken]) -> bool:
    """Whether words that sound like a kigo are that kigo, written more or less in kana."""
    own = set(_KANJI.findall("".join(_spellings(entry))))
    kanji = set(_KANJI.findall("".join(word.chars for word in words)))
    size, last = sum(word.morae for word in words), words[-1]
    if not kanji <= own or (last.is_dependent and size < 4):
        return False  # 花の is not 花野.
    if kanji or size > 3:
        return True
    if len(words) > 1 or (morae.is_verb(last.pos) and not entry.inflects):
        return False
    # A short word in kana has homophones: ゆき is 雪 or 行き, and ところ is seldom 野老.
    lemma = set(_KANJI.findall(normalise(last.lemma).chars))
    return lemma <= own if lemma else size > 2


@cache
def _spellings(entry: Kigo) -> list[str]:
    return [normalise(spelling).chars for spelling in (entry.word, *entry.variants)]


def _dictionary_form(word: str, inflects: str) -> list[str]:
    return [word]


def _inflected(word: str, inflects: str) -> list[str]:
    """Every form that the word could take in any conjugation, classical or modern."""
    stem, last = word[:-1], word[-1:]
    bare = [stem] if _KANJI.fullmatch(stem[-1:]) else []
    if inflects == "adjective":
        return bare + [root + ending for root in (stem, word) for ending in _ADJECTIVE_ENDINGS]
    if inflects != "verb" or last not in _GRADES:
        return []
    grades = _GRADES[last]
    endings = [*grades[:4], last + "る", last + "れ", grades[3] + "る", _EUPHONY.get(last, last)]
    one_grade = [stem] if last == "る" and stem[-1:] in "えけてれ" else []
    return bare + one_grade + [stem + ending for ending in endings]
