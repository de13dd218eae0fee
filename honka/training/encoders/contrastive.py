"""InfoNCE on bags of n-grams. The model is linear, so NumPy and SciPy train it."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy import sparse

from honka.encoders.ngrams import Codes, Ngrams
from honka.encoders.protocol import Vectors
from honka.encoders.table import known_rows

Bags: TypeAlias = sparse.csr_array
"""A row for each text, with 1 in the column of each n-gram that it holds."""


def commonest(weighted: Sequence[tuple[Ngrams, float]], size: int) -> Codes:
    """A vocabulary, from sets of n-grams and what one occurrence counts for in each."""
    codes, places = np.unique(np.concatenate([found.codes for found, _ in weighted]), return_inverse=True)
    counts = np.bincount(places, np.concatenate([np.full(len(found.codes), w) for found, w in weighted]))
    return np.sort(codes[np.argsort(-counts, kind="stable")[:size]])


def bags_of(vocabulary: Codes, found: Ngrams, count: int) -> Bags:
    owners, rows = known_rows(vocabulary, found)
    return sparse.csr_array((np.ones(len(rows), np.float32), (owners, rows)), shape=(count, len(vocabulary)))


def rarity(bags: Bags) -> Vectors:
    """Inverse document frequency."""
    weights: Vectors = np.log((bags.shape[0] + 1) / (bags.sum(axis=0) + 1)).astype(np.float32)
    return weights


def with_dropout(bags: Bags, dropout: float, random: np.random.Generator) -> Bags:
    kept = bags.copy()
    kept.data *= random.random(kept.nnz, np.float32) >= dropout
    kept.eliminate_zeros()
    return kept


class Trainer:
    """Moves n-gram vectors so that each text is nearer to its partner than to the rest of its batch."""

    def __init__(self, lengths: Vectors, dimensions: int, random: np.random.Generator) -> None:
        """The vectors start at about these lengths, in random directions."""
        self.vectors = random.standard_normal((len(lengths), dimensions), np.float32)
        self.vectors *= lengths[:, None] / dimensions**0.5
        self._squares = np.zeros(len(lengths), np.float32)

    def step(self, left: Bags, right: Bags, temperature: float, rate: float, damping: float) -> float:
        """One step of Adagrad, with one accumulator a row. Returns the loss."""
        bags = sparse.vstack([left, right], format="csr")
        used = np.flatnonzero(np.bincount(bags.indices, minlength=bags.shape[1]))
        bags = bags[:, used]
        vectors = self.vectors[used]
        loss, gradient = info_nce(bags @ vectors, temperature)
        gradient = bags.T @ gradient
        self._squares[used] += np.einsum("ij,ij->i", gradient, gradient)
        # Damping keeps an n-gram that was seen once or twice near to where it started.
        gradient *= (rate / (np.sqrt(self._squares[used]) + damping))[:, None]
        vectors -= gradient
        self.vectors[used] = vectors
        return loss


def info_nce(sums: Vectors, temperature: float) -> tuple[float, Vectors]:
    """The symmetric loss of matching the first half of the rows to the second by cosine, summed over
    the pairs, and its gradient."""
    lengths = np.linalg.norm(sums, axis=1, keepdims=True) + 1e-6
    units = sums / lengths
    left, right = np.split(units, 2)
    odds = np.exp((left @ right.T - 1) / temperature)
    forward, backward = odds / odds.sum(axis=1, keepdims=True), odds / odds.sum(axis=0)
    loss = -(np.log(forward.diagonal()) + np.log(backward.diagonal())).sum()
    forward += backward
    forward[np.diag_indices(len(left))] -= 2
    towards = np.vstack([forward @ right, forward.T @ left]) / temperature
    return float(loss), (towards - units * np.einsum("ij,ij->i", towards, units)[:, None]) / lengths
