"""Telling a copy of a poem from a poem that only borrows from it."""

from rapidfuzz.distance import Indel

from honka.text.kana import UNKNOWN


def is_copy(key_a: str, key_b: str) -> bool:
    """Whether two kana keys are the same poem, allowing for the variants of manuscripts."""
    return Indel.normalized_similarity(key_a.replace(UNKNOWN, "?"), key_b) >= 0.8
