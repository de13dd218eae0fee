"""Builds the vocabulary: the words, how many poems hold each word and phrase, and word vectors."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

from honka.engine import codes
from honka.engine.stanza import RUN_LENGTHS
from honka.engine.training.words import learn_words
from honka.engine.vocabulary import Vocabulary, couple
from honka.engine.weights import Arrays, save_weights
from honka.text.kana import key_of
from honka.text.reading import Reading
from honka.text.stock import makurakotoba

VECTOR_LENGTH = 32
_LONGEST_TANKA = 40


def build_vocabulary(readings: Sequence[Reading], path: Path) -> None:
    arrays, facts = learn_words(readings)
    segmenter = Vocabulary(arrays, facts).segmenter
    # Counted as the segmenter finds them and not as tagged, so that the counts fit what is matched.
    words = [
        np.unique(
            [token.word for line in reading.lines for token in segmenter.content_words(key_of(line))] + [0]
        )[1:]
        for reading in readings
    ]
    parts = [np.setdiff1d(arrays["word_parts"][found], [0]) for found in words]
    tanka = [row for row, reading in enumerate(readings) if len(reading.kana) <= _LONGEST_TANKA]
    size = len(arrays["word_kind"])
    arrays |= {
        "word_count": np.bincount(np.concatenate(words), minlength=size).astype(np.uint16),
        "word_part_count": np.bincount(np.concatenate(parts), minlength=size).astype(np.uint16),
        "word_vector": _word_vectors([np.union1d(words[row], parts[row]) for row in tanka], size),
        **_table("phrase", [_phrases(reading.key) for reading in readings]),
        **_table(
            "couple", [couple(*np.array(list(combinations(parts[row], 2))).reshape(-1, 2).T) for row in tanka]
        ),
    }
    stock = " ".join(sorted({key_of(epithet) for epithet in makurakotoba()}))
    save_weights(path, arrays, {**facts, "poems": str(len(readings)), "stock": stock})


def _phrases(key: str) -> NDArray[np.int64]:
    kana = codes.encode(key)
    return np.setdiff1d(np.concatenate([codes.ngrams(kana, length) for length in RUN_LENGTHS]), [0])


def _table(name: str, found: list[NDArray[np.int64]]) -> Arrays:
    """Counts of two or less all give the highest rarity, so they need no row."""
    known, counts = np.unique(np.concatenate(found), return_counts=True)
    return {f"{name}_code": known[counts > 2], f"{name}_count": counts[counts > 2].astype(np.uint16)}


def _word_vectors(poems: list[NDArray[Any]], size: int) -> NDArray[np.float16]:
    """Words that keep the same company lie close: an SVD of positive pointwise mutual information."""
    rows = np.repeat(np.arange(len(poems)), [len(words) for words in poems])
    holds = sparse.csr_array((np.ones(len(rows)), (rows, np.concatenate(poems))), shape=(len(poems), size))
    together = (holds.T @ holds).tocoo()
    totals = together.sum(1)
    company = totals**0.75 / (totals**0.75).sum()
    together.data = np.maximum(np.log(together.data / totals[together.row] / company[together.col]), 0)
    left, strengths, _ = svds(together, VECTOR_LENGTH, random_state=0)
    vectors = left * np.sqrt(strengths)
    vectors[totals > 0] -= vectors[totals > 0].mean(0)
    vectors[totals == 0] = 0
    unit: NDArray[np.float16] = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)).astype(
        np.float16
    )
    return unit
