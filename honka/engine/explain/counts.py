"""How many poems of the reference corpus have a word, a part of a compound or a phrase."""

import gzip
import json
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import RUN_LENGTHS
from honka.engine.model import SHIPPED
from honka.text.script.kana import key_of

COUNTS_FILE = SHIPPED / "evidence-counts.json.gz"
FEWEST = 2
"""Smaller counts are not kept, so this stands for two or fewer."""
LONGEST_IN_VOCABULARY = RUN_LENGTHS[-1]


class _Counts(NamedTuple):
    words: dict[str, int]
    parts: dict[str, int]
    phrases: str
    """The long phrases that cannot grow without losing a poem, commonest first, with a space after each."""
    phrase_ends: list[int]
    phrase_counts: list[int]


def word_name(lemma: str, lemma_kana: str) -> str:
    return f"{lemma} {key_of(lemma_kana)}"


def poems_with_word(name: str) -> int:
    return _counts().words.get(name, FEWEST)


def poems_with_part(name: str) -> int:
    """Alone or in a compound."""
    return _counts().parts.get(name, FEWEST)


def is_common(poems: int) -> bool:
    """Whether one poem in fifteen has it."""
    return poems * 15 >= shipped_vocabulary().poems


def poems_with_phrases(keys: Sequence[str]) -> list[int]:
    """For each kana key, the poems that have the whole of it."""
    size = LONGEST_IN_VOCABULARY
    kana = codes.encode("".join(key[:size].rjust(size) for key in keys)).reshape(-1, size)
    numbers = kana.astype(np.int64) @ (1 << codes.KANA_BITS * np.arange(size)[::-1])
    counts = np.maximum(shipped_vocabulary().count("phrase", numbers), FEWEST).tolist()
    return [
        _with_long_phrase(key) if len(key) > size and count > FEWEST else count
        for key, count in zip(keys, counts, strict=True)
    ]


def _with_long_phrase(key: str) -> int:
    counts = _counts()
    at = counts.phrases.find(key)
    return FEWEST if at < 0 else counts.phrase_counts[bisect_right(counts.phrase_ends, at)]


@cache
def _counts() -> _Counts:
    tables = json.loads(gzip.decompress(COUNTS_FILE.read_bytes()))
    phrases = [f"{phrase} " for phrase in tables["phrases"]]
    ends = list(accumulate(map(len, phrases)))
    return _Counts(tables["words"], tables["parts"], "".join(phrases), ends, list(tables["phrases"].values()))
