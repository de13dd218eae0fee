"""How much a long repeat mark (〳〵) repeats."""

from honka.text.lexicon import dictionary
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.kana import is_kana, voiced
from honka.text.script.normalise import Script


def repeated_chars(script: Script, lexicon: Lexicon) -> list[str]:
    """For each mark, the characters that make a known word, or else the word before it."""
    found = []
    for start, end, doubtful in script.long_repeats:
        before = script.chars[max(start - 8, 0) : start]
        if doubtful:
            found.append(_for_wave(before, script.chars[end : end + 1], lexicon))
        else:
            found.append(before[-_length(before, lexicon) :])
    return found


def _for_wave(before: str, following: str, lexicon: Lexicon) -> str:
    """～ repeats only where that makes a word, or an adverb with と: ほろ～と, but not 東から～西へ."""
    if before.endswith(("から", "より")):
        return ""
    for last in (before[-size:] for size in (4, 3, 2) if size <= len(before)):
        for again in (voiced(last[0]) + last[1:], last):
            if _is_word(last + again, lexicon, as_spelt=True):
                return again
    return before[-2:] if following == "と" and is_kana(before[-2:]) and before[-1] not in "のはがを" else ""


def _length(before: str, lexicon: Lexicon) -> int:
    for size in (4, 3, 2, 1):
        if (
            size <= len(before)
            and (size > 1 or not is_kana(before[-1]))
            and _is_word(before[-size:] * 2, lexicon)
        ):
            return size
    starts = [start for start, best, _ in dictionary.lattice_nodes(before) if best]
    size = len(before) - max(starts, default=0)
    if size in (3, 4) or (size < 3 and not is_kana(before[-size:])):
        return size
    return next((size for size in (2, 3) if lexicon.look_up(before[-size:])[0]), 2)


def _is_word(chars: str, lexicon: Lexicon, as_spelt: bool = False) -> bool:
    entries = lexicon.look_up(chars)[0]
    return any(not as_spelt or entry.kana == chars or not is_kana(chars) for entry in entries) or any(
        node.startswith(chars + ";") for _, _, node in dictionary.lattice_nodes(chars)
    )
