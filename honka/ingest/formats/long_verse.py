"""Telling a chōka or a sedōka from prose by its rhythm, with morae that are only guessed."""

import re
from collections.abc import Sequence
from statistics import fmean

from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.values import KANJI_DIGITS
from honka.text.script.kana import KANJI
from honka.text.script.markup import spoken_part

SEDOKA = (35.5, 43.0)
"""Six lines have 38 morae."""
_BREAK = re.compile(r"[、。，．！？\s]+")
_PROSE = re.compile(
    r"[0-9０-９「」『』（）]|であ[るつっらり]|[ぁ-ん](?:ます|ました|です)|[つっ]た[。が]|のだ|[だた]。|候"
    rf"|^[{KANJI_DIGITS}]+[日\s]|とな[むん]"  # a diary's entry or a footnote, and a narrator
    r"|(?:よめる|詠める|作れる|よみける|侍りける|[首句]|[並竝]に?[短反]歌|曰く)[歌。]?$"
)
_CHINESE_WORDS = re.compile(f"[{KANJI}]{{4,}}")
_CLAUSES = (5, 7, 12, 14, 19, 24, 26, 31)
"""What lines of 5 and 7 add up to between two marks."""


def is_prose(text: str) -> bool:
    spoken = spoken_part(text)
    return bool(_PROSE.search(spoken)) or sum(map(len, _CHINESE_WORDS.findall(spoken))) > len(spoken) / 5


def is_choka(lines: Sequence[str], among_prose: bool) -> bool:
    """Lines of 5 and 7 in turn, and one more of 7. A poem that has 7 before 5 is in the new style."""
    text = " ".join(lines)
    if guess_morae(text) <= SEDOKA[1] - 3 or is_prose(text):
        return False
    clauses = _clauses(text)
    if len(lines) == 1:
        if among_prose:
            return len(clauses) > 3 and max(clauses) < 21 and _share_in_metre(clauses) >= 0.85
        return len(clauses) < 3 or _share_in_metre(clauses) >= 0.6
    if fmean(clauses) < 8:
        short, long = clauses[:-1:2], clauses[1::2]
        return len(clauses) % 2 == 1 and fmean(short) + 1 < fmean(long) and clauses[-1] > 5.5
    ending = clauses[-1] < 9 or clauses[-1] > 17
    return ending and all(9.5 <= clause <= 14.5 for clause in clauses[:-1])


def is_sedoka(lines: Sequence[str], among_prose: bool = False) -> bool:
    """Two halves of 5-7-7."""
    text = " ".join(lines)
    clauses = _clauses(text)
    if not SEDOKA[0] <= sum(clauses) <= SEDOKA[1] or is_prose(text) or len(lines) not in (1, 2, 6):
        return False
    halves = (sum(clauses[:cut]) / sum(clauses) for cut in range(1, len(clauses)))
    least_in_metre = 1 if among_prose else 0.6
    return any(0.45 <= half <= 0.55 for half in halves) and _share_in_metre(clauses) >= least_in_metre


def _clauses(text: str) -> list[float]:
    return [morae for clause in _BREAK.split(spoken_part(text)) if (morae := guess_morae(clause))]


def _share_in_metre(clauses: list[float]) -> float:
    return fmean(any(abs(clause - usual) <= 1 + usual / 20 for usual in _CLAUSES) for clause in clauses)
