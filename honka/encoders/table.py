"""A table of n-gram vectors, and its file: an .npz, as in the encoders that users trained with 0.1.0."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka.encoders.ngrams import Codes, Indices, Ngrams
from honka.encoders.protocol import Vectors, unit_rows
from honka.errors import ModelError
from honka.files import atomic_write

_BLOCK = 1 << 17
"""Numbers gathered at a time: few enough to stay in the processor's cache."""


class DamagedModelError(ModelError):
    """An encoder's files cannot be loaded."""


def known_rows(vocabulary: Codes, found: Ngrams) -> tuple[Indices, Indices]:
    """Each text's distinct known n-grams, as owners in order and their rows in the sorted vocabulary."""
    rows = np.searchsorted(vocabulary, found.codes).clip(max=len(vocabulary) - 1)
    known = vocabulary[rows] == found.codes
    pairs = np.sort(found.owners[known] << 32 | rows[known])
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return pairs >> 32, pairs & 0xFFFFFFFF


@dataclass(frozen=True)
class NgramVectors:
    """A text's vector is the sum of its n-grams' vectors, each kept as bytes and one scale."""

    codes: Codes
    vectors: NDArray[np.int8]
    scales: NDArray[np.float32]

    @classmethod
    def quantised(cls, codes: Codes, vectors: Vectors) -> "NgramVectors":
        scales = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
        return cls(codes, np.rint(vectors / scales[:, None]).astype(np.int8), scales.astype(np.float32))

    @classmethod
    def load(cls, path: Path, version: str) -> "NgramVectors":
        found, *arrays = _read(path, ["version", *(field.name for field in fields(cls))])
        if str(found) != version:
            raise ModelError("encoder.replaced")
        return cls(*arrays)

    def save(self, path: Path) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays.values())).hexdigest()[:16]
        with atomic_write(path) as file:
            np.savez(file, version=digest, dimensions=self.vectors.shape[1], **arrays)

    def embed(self, found: Ngrams, count: int) -> Vectors:
        owners, rows = known_rows(self.codes, found)
        sizes = np.bincount(owners, minlength=count)
        starts = np.cumsum(sizes) - sizes
        sums = np.zeros((count, self.vectors.shape[1]), np.float32)
        # Texts with equally many n-grams form a rectangle, which one matrix product sums.
        for size in set(sizes.tolist()) - {0}:
            alike = np.flatnonzero(sizes == size)
            step = max(1, _BLOCK // (size * sums.shape[1]))
            for first in range(0, len(alike), step):
                texts = alike[first : first + step]
                block = rows[starts[texts, None] + np.arange(size)]
                vectors = self.vectors.take(block, axis=0).astype(np.float32)
                sums[texts] = (self.scales[block][:, None, :] @ vectors)[:, 0]
        return unit_rows(sums)


def describe_table(path: Path) -> tuple[str, int]:
    """A saved table's digest and the length of its vectors, without reading them."""
    version, dimensions = _read(path, ["version", "dimensions"])
    return str(version), int(dimensions)


def _read(path: Path, names: list[str]) -> list[NDArray[Any]]:
    try:
        # Unlike np.load, this checks each member against its CRC before anything parses it.
        with zipfile.ZipFile(path) as archive:
            return [np.load(io.BytesIO(archive.read(f"{name}.npy"))) for name in names]
    except PermissionError:
        raise
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile) as error:
        raise DamagedModelError("encoder.damaged", path=path) from error
