"""A quick guess at a text's morae, enough to tell a poem from a heading before anything is read."""

import re

from honka.text.reading import Form

TYPICAL: dict[Form, float] = {"waka": 31.5, "haiku": 17.2}
_RANGE: dict[Form, tuple[float, float]] = {"waka": (24.5, 41), "haiku": (12, 23.5)}

_KANJI = "々〆〇ヶ\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff※〓"
_GAIJI_NOTE = re.compile(r"［＃[^［］]*+］")
_RUBY = re.compile(rf"(?:｜[^｜《]{{1,30}}+|[{_KANJI}]{{1,12}}+|[A-Za-z]{{1,20}}+)《([^《》]*+)》")
_BEFORE_KANA = re.compile(
    rf"[{_KANJI}](?=[いうえかきくけこしすせそちつひふへほみむめらりるれろわぎぐげじずびぶべっ])"
)
_ONE_KANJI = re.compile(rf"[{_KANJI}]")
_ONE_KANA = re.compile(r"[ぁ-ゖゝゞァ-ヵーヽヾｦ-ﾝ／＼〳-〵]")
_GLIDE = re.compile("[ゃゅょャュョァィゥェォ]")


def guess_morae(text: str) -> float:
    if "《" in text or "［" in text:
        text = _RUBY.sub(r"\1", _GAIJI_NOTE.sub("", text))
    kana = len(_ONE_KANA.findall(text)) - len(_GLIDE.findall(text))
    # A kanji stands for about two morae, and for fewer when its ending is written out.
    return kana + 1.9 * len(_ONE_KANJI.findall(text)) - 0.45 * len(_BEFORE_KANA.findall(text))


def has_length_of(form: Form, morae: float) -> bool:
    shortest, longest = _RANGE[form]
    return shortest <= morae <= longest
