"""Historical kana from a romanisation that spells them one for one, as the Genji and ONCOJ sources do."""

import re

from honka.text.script.kana import UNKNOWN

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ",
    "t": "たちつてと", "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "f": "はひふへほ",
    "b": "ばびぶべぼ", "p": "ぱぴぷぺぽ", "m": "まみむめも", "y": "やいゆえよ", "r": "らりるれろ",
    "w": "わゐうゑを",
}  # fmt: skip
_KANA = {row + vowel: kana for row in _ROWS for vowel, kana in zip("aiueo", _ROWS[row], strict=True)}
_KANA |= {"m": "む", "n": "ん", "k": "つ", "s": "つ", "t": "つ", "p": "つ"}
_GLIDE_Y = re.compile(r"([kgsztdnhbr]|\bm)y(?=[auo])")
_GLIDE_W = re.compile(r"([kg])w")
_SYLLABLE = re.compile(r"[kgsztdnhfbpmyrw]?[aiueo]|[a-z]")


def kana_of(romanised: str) -> str:
    """Spaces and punctuation are dropped. `sya` is しや and `kwa` is くわ."""
    spelt = _GLIDE_W.sub(r"\1uw", _GLIDE_Y.sub(r"\1iy", romanised.lower()))
    return "".join(_KANA.get(syllable, UNKNOWN) for syllable in _SYLLABLE.findall(spelt))
