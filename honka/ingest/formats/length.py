"""A quick guess at a text's morae, enough to tell a poem from a heading before anything is read."""

import re

from honka.text.reading import Form
from honka.text.script.kana import KANJI, UNKNOWN
from honka.text.script.markup import Plain, spoken_part

TYPICAL: dict[Form, float] = {"waka": 31.5, "haiku": 17.2}
_RANGE: dict[Form, tuple[float, float]] = {"waka": (24.5, 43), "haiku": (11.5, 24.5)}

_KANJI = re.compile(f"[{KANJI}々〆〇{UNKNOWN}]")
_INFLECTED = re.compile(
    f"[{KANJI}][いうえかきくけこしすせそちつひふへほみむめらりるれろわぎぐげじずびぶべっ]"
)
_MORA = re.compile("(?![ゃゅょャュョァィゥェォ])[ぁ-ゖゝゞァ-ヶーヽヾｦ-ﾝ／＼〱-〵]")
_VOWEL = re.compile("[aeiouāēīōūâêîôû]", re.IGNORECASE)


def guess_morae(text: str | Plain) -> float:
    read = spoken_part(text)
    # A kanji stands for about two morae, and for fewer when its ending is written out.
    morae = len(_MORA.findall(read)) + 1.9 * len(_KANJI.findall(read)) - 0.45 * len(_INFLECTED.findall(read))
    return morae or len(_VOWEL.findall(read))


def has_length_of(form: Form, morae: float) -> bool:
    shortest, longest = _RANGE[form]
    return shortest <= morae <= longest


def is_short_for(form: Form, morae: float) -> bool:
    return morae < _RANGE[form][0]
