"""What any encoder must do."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from honka.text.reading import Reading

Vectors = NDArray[np.float32]


class Phrase(NamedTuple):
    """A poem, a line or a sentence, as written and as its kana key."""

    text: str
    key: str


class Encoder(Protocol):
    name: str
    dimensions: int
    line_dimensions: int

    @property
    def version(self) -> str:
        """A digest of the weights. Vectors of different versions are never compared."""
        ...

    def encode(self, phrases: Sequence[Phrase]) -> Vectors:
        """One row of length 1 for each whole poem or sentence."""
        ...

    def encode_lines(self, lines: Sequence[Phrase]) -> Vectors:
        """One row of length 1 for each line."""
        ...


@runtime_checkable
class Rescorer(Protocol):
    """An encoder that can compare two texts more closely than by their vectors."""

    def rescore(self, query: Phrase, candidates: Sequence[Phrase]) -> Vectors:
        """A score for each candidate: 1 for the query itself, and less for any other."""
        ...


def unit_rows(vectors: Vectors) -> Vectors:
    """Each row scaled to length 1. Zeros, from a text with nothing known in it, point one fixed way."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    units: Vectors = vectors / np.maximum(lengths, 1e-12)[:, None]
    units[lengths == 0, 0] = 1
    return units


def phrase_of(reading: Reading) -> Phrase:
    return Phrase(reading.text, reading.key)


def phrases_of_lines(reading: Reading) -> list[Phrase]:
    key = reading.key
    return [Phrase(reading.spelling(start, end), key[start:end]) for start, end in reading.line_spans]
