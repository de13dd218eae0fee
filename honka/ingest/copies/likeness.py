"""Telling a copy of a poem from a poem that only borrows from it.

Likeness is the share of two kana keys that their longest common subsequence covers. A borrowing takes at most
three lines of five, so it stays below the likeness of a copy. Two poems that differ in only one line cannot
be told from two manuscripts of one poem, and count as copies.
"""

from rapidfuzz.distance import Indel

from honka.text.script.kana import UNKNOWN

OLD_JAPANESE_ENDS = 800
"""Poems from before this year were written in man'yōgana."""

_COPY = 0.795
_SHORT_COPY = 0.88
_SHORT = 24
"""Kana. In a haiku or a half poem, one other line makes another poem."""
_REREAD = 0.72
_LONGEST_REWORDING = 6


def is_copy(key_a: str, key_b: str) -> bool:
    """Whether two kana keys are the same poem, allowing for the variants of manuscripts."""
    least = _SHORT_COPY if min(len(key_a), len(key_b)) < _SHORT else _COPY
    return bool(key_a) and Indel.normalized_similarity(_unmatchable(key_a), key_b, score_cutoff=least) > 0


def is_rereading(old_key: str, later_key: str) -> bool:
    """Whether a later poem is a Man'yō poem as Heian readers construed its script.

    They differ more than copies do, but by a word here and there and never by a whole line.
    """
    old_key = _unmatchable(old_key)
    if (
        min(len(old_key), len(later_key)) < _SHORT
        or Indel.normalized_similarity(old_key, later_key) < _REREAD
    ):
        return False
    old_at = later_at = 0
    for block in Indel.opcodes(old_key, later_key).as_matching_blocks():
        if block.size != 1:  # one kana in common is chance; the last block is empty, and marks the end
            if min(block.a - old_at, block.b - later_at) > _LONGEST_REWORDING:
                return False
            old_at, later_at = block.a + block.size, block.b + block.size
    return True


def _unmatchable(key: str) -> str:
    return key.replace(UNKNOWN, "?")
