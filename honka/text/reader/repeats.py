"""How much a long repeat mark (〳〵) repeats."""

from honka.text.lexicon import dictionary
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.kana import is_kana
from honka.text.script.normalise import Script


def repeat_lengths(script: Script, lexicon: Lexicon) -> list[int]:
    """For each mark, a length that makes a known word, or else that of the word before it."""
    return [_length(script.chars[max(at - 8, 0) : at], lexicon) for at in script.long_repeats]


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


def _is_word(chars: str, lexicon: Lexicon) -> bool:
    return bool(lexicon.look_up(chars)[0]) or any(
        node.startswith(chars + ";") for _, _, node in dictionary.lattice_nodes(chars)
    )
