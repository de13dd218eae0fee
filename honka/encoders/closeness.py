"""A closer comparison of two texts than one vector each allows. It is the same in either direction."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from honka.encoders.ngrams import Ngrams, poem_ngrams
from honka.encoders.protocol import Phrase, Vectors, unit_rows
from honka.encoders.table import NgramVectors, known_rows

_WEIGHTS = np.array([0.3, 0.4, 0.3], np.float32)
"""Of the cosine, the alignment and the order. They were chosen on held-out translations."""
_BATCH = 512


def closeness(table: NgramVectors, query: Phrase, candidates: Sequence[Phrase]) -> Vectors:
    scores = np.zeros(len(candidates), np.float32)
    for start in range(0, len(candidates), _BATCH):
        scores[start : start + _BATCH] = _WEIGHTS @ measures(table, query, candidates[start : start + _BATCH])
    return scores


def measures(table: NgramVectors, query: Phrase, candidates: Sequence[Phrase]) -> Vectors:
    """A row for each of: the cosine, the alignment of n-grams, and the kana shared in the same order."""
    found = poem_ngrams([query, *candidates])
    vectors = table.embed(found, 1 + len(candidates))
    order = process.cdist(
        [query.key], [other.key for other in candidates], scorer=Indel.normalized_similarity
    )
    return np.stack([vectors[1:] @ vectors[0], _alignments(table, found, len(candidates)), order[0]])


def _alignments(table: NgramVectors, found: Ngrams, count: int) -> Vectors:
    """Each n-gram is credited with its nearest in the other text, by the length of its vector. The score is
    the harmonic mean of the two texts' credit, like the F-score of BERTScore."""
    owners, rows = known_rows(table.codes, found)
    used, places = np.unique(rows, return_inverse=True)
    vectors = table.vectors[used] * table.scales[used, None]
    weights, units = np.linalg.norm(vectors, axis=1), unit_rows(vectors)
    own, *others = np.split(places, np.searchsorted(owners, np.arange(1, count + 1)))
    cosines = (units @ units[own].T).clip(min=1e-6)
    own_shares = weights[own] / weights[own].sum()
    scores = np.zeros(count, np.float32)
    for index, other in enumerate(others):
        if len(own) and len(other):
            pairs = cosines[other]
            recall = pairs.max(axis=0) @ own_shares
            precision = pairs.max(axis=1) @ weights[other] / weights[other].sum()
            scores[index] = 2 * precision * recall / (precision + recall)
    return scores
