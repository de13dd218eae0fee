"""Telling Chinese verse and man'yōgana, for which any guessed reading would be invented, from Japanese."""

import re
from itertools import pairwise

from honka.errors import HonkaError
from honka.text.script.kana import KANJI, UNKNOWN
from honka.text.script.normalise import Gap, normalise

_HIRAGANA = re.compile("[ぁ-ゖ]")
_ALL_KANJI = re.compile(f"[{KANJI}][{KANJI}{UNKNOWN}]*")
_LONGER_THAN_A_HAIKU = 14
_LINE_LENGTHS = (5, 7, 10, 14)
_ONE_LINE_OR_COUPLET = (7, 10, 14)


def refuse_kanji_alone(text: str, form: str) -> None:
    """A haiku may be all kanji, as 山又山山桜又山桜 is, and so may a heading in prose."""
    lengths = _kanji_lines(text)
    if len(lengths) == 1:
        is_verse = lengths[0] in _ONE_LINE_OR_COUPLET and (
            form == "waka" or lengths[0] >= _LONGER_THAN_A_HAIKU
        )
    else:
        is_verse = len(set(lengths)) == 1 and lengths[0] in _LINE_LENGTHS
    if is_verse:
        raise HonkaError("read.chinese_verse")
    if sum(lengths) >= _LONGER_THAN_A_HAIKU:
        raise HonkaError("read.kanji_alone")


def _kanji_lines(text: str) -> list[int]:
    """The length of each line, if the text is all kanji and has no ruby."""
    if _HIRAGANA.search(text):
        return []
    script = normalise(text)
    if script.ruby or not _ALL_KANJI.fullmatch(script.chars):
        return []
    cuts = [0, *(at for at, gap in sorted(script.gaps.items()) if gap > Gap.WORD), len(script.chars)]
    return [end - start for start, end in pairwise(cuts)]
