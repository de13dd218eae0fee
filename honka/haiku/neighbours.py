"""The haiku nearest to another by edit distance, as written and by kana, whichever is less."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from honka.haiku.scansion import Scansion
from honka.text.edit_index import EditIndex
from honka.text.script.kana import UNKNOWN
from honka.text.sound import sound_key

TOO_CLOSE = 5
"""The paper calls a haiku a near copy (類似句) of one at this distance or less."""

_CELLS_AT_ONCE = 1 << 23
_QUERIES_WORTH_AN_INDEX = 100


class Keys(NamedTuple):
    written: str
    sound: str


@dataclass(frozen=True, slots=True)
class NearHaiku:
    id: str
    text: str
    distance: int
    """The lesser of the next two."""
    written_distance: int
    kana_distance: int
    poet: str | None = None


def keys_of(scansion: Scansion) -> Keys:
    return Keys(scansion.written, sound_key(scansion.reading.kana))


class HaikuIndex:
    """Haiku to compare with. Every search is exact, and ties keep the order of the index."""

    def __init__(
        self,
        ids: Sequence[str],
        texts: Sequence[str],
        keys: Iterable[tuple[str, str]],
        poets: Sequence[str | None] = (),
    ) -> None:
        self.ids, self.texts, self.poets = ids, texts, poets
        self._columns = [list(column) for column in zip(*keys, strict=True)] or [[], []]

    @property
    def written(self) -> list[str]:
        return self._columns[0]

    def __len__(self) -> int:
        return len(self.ids)

    def nearest(self, queries: Sequence[Keys], count: int, limit: int | None = None) -> list[list[NearHaiku]]:
        """The `count` nearest to each query, and no further away than `limit`."""
        if not self.ids:
            return [[] for _ in queries]
        # A character that cannot be read equals nothing, not even another such.
        queries = [Keys(*(key.replace(UNKNOWN, "\0") for key in query)) for query in queries]
        if limit is not None and limit <= TOO_CLOSE and len(queries) >= _QUERIES_WORTH_AN_INDEX:
            rows = self._indexed(queries, count)
        else:
            step = max(_CELLS_AT_ONCE // len(self), 1)
            batches = (queries[start : start + step] for start in range(0, len(queries), step))
            rows = [found for batch in batches for found in self._scanned(batch, count)]
        neighbours = (
            [self._neighbour(query, row) for row in found] for query, found in zip(queries, rows, strict=True)
        )
        return [[each for each in found if limit is None or each.distance <= limit] for found in neighbours]

    @cached_property
    def _indexes(self) -> list[EditIndex]:
        return [EditIndex(column, TOO_CLOSE) for column in self._columns]

    def _indexed(self, queries: Sequence[Keys], count: int) -> list[list[int]]:
        rows: list[dict[int, None]] = [{} for _ in queries]
        step = max(_CELLS_AT_ONCE * 32 // len(self), 1)
        for start in range(0, len(queries), step):
            asked = zip(*queries[start : start + step], strict=True)
            pairs = np.concatenate(
                [index.pairs(keys) for index, keys in zip(self._indexes, asked, strict=True)]
            )
            pairs = pairs[np.lexsort((pairs[:, 1], pairs[:, 2], pairs[:, 0]))]
            # A row may come twice, once by each key.
            rank = np.arange(len(pairs)) - np.searchsorted(pairs[:, 0], pairs[:, 0])
            for query, row, _ in pairs[rank < 2 * count].tolist():
                rows[start + query][row] = None
        return [list(found)[:count] for found in rows]

    def _scanned(self, queries: Sequence[Keys], count: int) -> list[list[int]]:
        written, sound = map(_distances, zip(*queries, strict=True), self._columns)
        distances = np.minimum(written, sound)
        if count == 1:
            return [[int(row)] for row in distances.argmin(axis=1)]
        return [np.argsort(row, kind="stable")[:count].tolist() for row in distances]

    def _neighbour(self, query: Keys, row: int) -> NearHaiku:
        written, sound = (Levenshtein.distance(query[key], self._columns[key][row]) for key in range(2))
        poet = self.poets[row] if self.poets else None
        return NearHaiku(self.ids[row], self.texts[row], min(written, sound), written, sound, poet)


def least_distances(texts: Sequence[str], others: Sequence[str]) -> NDArray[np.int16]:
    """From each text to the nearest of the others, as they stand."""
    step = max(_CELLS_AT_ONCE // len(others), 1)
    batches = (texts[start : start + step] for start in range(0, len(texts), step))
    return np.concatenate([_distances(batch, others).min(axis=1) for batch in batches])


def _distances(texts: Sequence[str], others: Sequence[str]) -> NDArray[np.int16]:
    return cdist(texts, others, scorer=Levenshtein.distance, dtype=np.int16, workers=-1)


def close_entries(
    ids: Sequence[str], scansions: Sequence[Scansion], count: int, poets: Sequence[str | None] = ()
) -> list[list[NearHaiku]]:
    """For each of a contest's entries, the other entries that are too close to it."""
    keys = [keys_of(scansion) for scansion in scansions]
    found = HaikuIndex(ids, [scansion.text for scansion in scansions], keys, poets).nearest(
        keys, count + 1, TOO_CLOSE
    )
    return [[each for each in row if each.id != own][:count] for own, row in zip(ids, found, strict=True)]
