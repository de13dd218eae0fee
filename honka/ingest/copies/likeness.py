"""Telling a copy of a poem from a possible variant, and both from a poem that only borrows from it."""

from collections.abc import Callable

from rapidfuzz.distance import Indel, Levenshtein

from honka.text.script.kana import UNKNOWN

OLD_JAPANESE_ENDS = 800
"""Poems from before this year were written in man'yōgana."""

_SHORT = 24
"""Kana. In a haiku or a half poem, one other word makes another poem."""
KANA_PER_EDIT = 6
_LONGEST_IN_A_COPY = 3
"""Kana reworded in a row. More is a new phrase, which may be a new poem's point."""

# Shares of two keys that their longest common subsequence covers. A borrowing takes three lines at most.
_FOUR_LINES = 0.795
_SHORT_VARIANT = 0.88
_REREAD = 0.72
_LONGEST_IN_A_REREADING = 6


def copy_distance(key_a: str, key_b: str) -> int | None:
    """How many kana differ between two keys that are near-certainly the same poem. None if they are not."""
    key_a, length = _unmatchable(key_a), min(len(key_a), len(key_b))
    most = length // KANA_PER_EDIT if length >= _SHORT else min(1, length // KANA_PER_EDIT)
    distance = Levenshtein.distance(key_a, key_b, score_cutoff=most)
    alike = (
        length
        and distance <= most
        and (distance <= 1 or _longest_rewording(key_a, key_b) <= _LONGEST_IN_A_COPY)
    )
    return distance if alike else None


def is_copy(key_a: str, key_b: str) -> bool:
    return copy_distance(key_a, key_b) is not None


def is_possible_variant(key_a: str, key_b: str) -> bool:
    """Whether two keys share about four lines, as two manuscripts may, and a close imitation too."""
    least = _SHORT_VARIANT if min(len(key_a), len(key_b)) < _SHORT else _FOUR_LINES
    return bool(key_a) and Indel.normalized_similarity(_unmatchable(key_a), key_b, score_cutoff=least) > 0


def is_rereading(old_key: str, later_key: str) -> bool:
    """Whether a later poem may be a Man'yō poem as Heian readers construed its script.

    They differ more than variants do, but by a word here and there and never by a whole line.
    """
    old_key = _unmatchable(old_key)
    return (
        min(len(old_key), len(later_key)) >= _SHORT
        and Indel.normalized_similarity(old_key, later_key) >= _REREAD
        and _longest_rewording(old_key, later_key, min) <= _LONGEST_IN_A_REREADING
    )


def _longest_rewording(a: str, b: str, measure: Callable[[int, int], int] = max) -> int:
    """The longest stretch that differs, measured in the key where it is the longer, or else the shorter."""
    longest = a_at = b_at = 0
    for block in Indel.opcodes(a, b).as_matching_blocks():
        if block.size != 1:  # one kana in common is chance; the last block is empty, and marks the end
            longest = max(longest, measure(block.a - a_at, block.b - b_at))
            a_at, b_at = block.a + block.size, block.b + block.size
    return longest


def _unmatchable(key: str) -> str:
    return key.replace(UNKNOWN, "?")
