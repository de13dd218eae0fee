"""Chinese loans in historical kana: the dictionary's しょう is しやう, せう or せふ, by its kanji."""

import re
from functools import cache

from honka.text.morae import modern
from honka.text.script.kana import key_of, unvoiced, voiced
from honka.text.script.normalise import fold
from honka.text.word_lists import table

# One kanji's reading is a syllable, and perhaps a second that cannot open one.
_SYLLABLES = re.compile("[ぁ-ゖ][ゃゅょ]?")
_CLOSING = "ういんくきつちっ"
_LONG_O = dict(zip("こごそぞとどほぼぽもよろょ", "かがさざただはばぱまやらや", strict=True))
_LARGE = str.maketrans("ゃゅょっ", "やゆよつ")


def in_historical_spelling(kanji: str, kana: str) -> str:
    """A word that cannot be divided among its kanji stays as it is."""
    parts = _divided(len(kanji), _SYLLABLES.findall(kana))
    return "".join(map(_respelt, map(fold, kanji), parts)) if parts else kana


def _divided(count: int, syllables: list[str]) -> list[str] | None:
    if not count or not syllables:
        return None if count or syllables else []
    for size in (2, 1) if syllables[1:] and syllables[1] in _CLOSING else (1,):
        if (rest := _divided(count - 1, syllables[size:])) is not None:
            return ["".join(syllables[:size]), *rest]
    return None


def _respelt(kanji: str, part: str) -> str:
    if listed := _listed().get((kanji, _sound(part))):
        # A compound may voice the first sound.
        first = listed[0] if key_of(listed[0]) != key_of(part[0]) else part[0]
        return _voiced_like(first, part[0]) + listed[1:]
    if part.endswith("う") and part[-2:-1] in _LONG_O:
        part = part[:-2] + _LONG_O[part[-2]] + "う"
    return part.translate(_LARGE)


def _voiced_like(kana: str, other: str) -> str:
    return voiced(unvoiced(kana)) if unvoiced(other) != other and unvoiced(kana) == kana else kana


def _sound(kana: str) -> str:
    return key_of(kana.replace("ぢ", "じ").replace("づ", "ず"))


@cache
def _listed() -> dict[tuple[str, str], str]:
    """By a kanji and the modern sound of its reading."""
    return {
        (char, _sound(modern(kana.replace("くわ", "か").replace("ぐわ", "が").replace("を", "お")))): kana
        for kana, chars in table("chinese_readings")
        for char in chars
    }
