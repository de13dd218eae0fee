"""The character and kana n-grams of many texts at once, as numeric codes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.encoders.protocol import Phrase
from honka.text.script.kana import UNKNOWN
from honka.text.script.normalise import normalise

Codes = NDArray[np.uint32]
Indices = NDArray[np.intp]

_EDGE = " "
_MULTIPLIER = np.uint32(2654435761)


class Ngrams(NamedTuple):
    """Parallel arrays: the text that each n-gram stands in, and its code."""

    owners: Indices
    codes: Codes


def ngrams(texts: Sequence[str], sizes: range, seed: int = 0) -> Ngrams:
    """Every n-gram that holds no unreadable character. Another `seed` gives the same n-gram other codes."""
    joined = UNKNOWN.join(texts).encode("utf-32-le", "replace")
    characters = np.frombuffer(joined, np.uint32)
    owners = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])
    readable = characters != ord(UNKNOWN)
    codes = np.full(len(characters), seed + 1, np.uint32)
    whole = readable
    found = []
    for size in range(1, sizes.stop):
        last = characters[size - 1 :]
        codes = (codes[: len(last)] * _MULTIPLIER ^ last) * _MULTIPLIER
        codes ^= codes >> 15
        whole = whole[: len(last)] & readable[size - 1 :]
        if size in sizes:
            found.append(Ngrams(owners[: len(last)][whole], codes[whole]))
    return merged(*found)


def merged(*parts: Ngrams) -> Ngrams:
    return Ngrams(np.concatenate([p.owners for p in parts]), np.concatenate([p.codes for p in parts]))


def line_ngrams(keys: Sequence[str]) -> Ngrams:
    """The edges count as characters, since a line starts and ends where a word does."""
    return ngrams([f"{_EDGE}{key}{_EDGE}" for key in keys], range(2, 6))


def poem_ngrams(phrases: Sequence[Phrase]) -> Ngrams:
    """N-grams of the spelling, for its kanji, and of the reading, which any spelling shares."""
    spellings = [normalise(phrase.text).chars for phrase in phrases]
    return merged(
        spelling_ngrams(spellings, range(1, 3)), ngrams([p.key for p in phrases], range(2, 4), seed=2)
    )


def spelling_ngrams(spellings: Sequence[str], sizes: range) -> Ngrams:
    return ngrams(spellings, sizes, seed=1)
