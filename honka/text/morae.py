"""Counting morae, and pronouncing historical kana."""

import re

from honka.text.inflection import is_verb as is_verb
from honka.text.reading import Word
from honka.text.script.kana import UNKNOWN

_SMALL = re.compile("[ぁぃぅぇぉゃゅょゎ]")
_A_ROW, _O_ROW = "あかがさざただなはばぱまやゃらわ", "おこごそぞとどのほぼぽもよょろお"
_E_ROW, _I_ROW = "けげせぜてでねへべぺめれ", "きぎしじちぢにひびぴみり"
_LONG = (
    {a + "う": o + "う" for a, o in zip(_A_ROW, _O_ROW, strict=True)}
    | {e + "う": i + "ょう" for e, i in zip(_E_ROW, _I_ROW, strict=True)}
    | {i + "う": i + "ゅう" for i in _I_ROW}
    | {"えう": "よう"}
)
_LONG_VOWEL = re.compile("|".join(_LONG))
_MEDIAL = str.maketrans("はひふへほ", "わいうえお")
_MERGED = str.maketrans("ゐゑをぢづ", "いえおじず")
_GLIDE = re.compile(f"(?<=[{_I_ROW}])(?:[やよ](?=[うふ])|ゆ(?=う))")
_TO_SMALL = str.maketrans("やゆよ", "ゃゅょ")


def count(kana: str) -> int:
    """The morae of kana spelt as pronounced: ッ, ー and ン count, and ャ does not."""
    return len(kana) - len(_SMALL.findall(kana))


def modern(kana: str, *, verb: bool = False) -> str:
    """One word of historical kana in modern spelling: けふ is きょう, and the verb あふ is あう."""
    kana = _GLIDE.sub(lambda glide: glide[0].translate(_TO_SMALL), kana)
    kana = (kana[:1] + kana[1:].translate(_MEDIAL)).translate(_MERGED)
    ending = "う" if verb and kana.endswith("う") else ""
    return _LONG_VOWEL.sub(lambda long: _LONG[long[0]], kana.removesuffix(ending)) + ending


def pronounce(word: Word) -> str:
    """A word in modern hiragana. Particles keep は, へ and を, as modern spelling does."""
    if word.modern:
        return word.modern
    if len(word.kana) == 1 or UNKNOWN in word.kana:
        return word.kana if word.kana == "を" else word.kana.translate(_MERGED)
    return modern(word.kana, verb=is_verb(word.pos))
