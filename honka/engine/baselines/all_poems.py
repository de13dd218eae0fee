"""Every poem at once, for the methods that score them all and have no stage one."""

from functools import cached_property

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from honka.encoders.protocol import Vectors, phrase_of, phrases_of_lines
from honka.encoders.store import active_encoder, stored_vectors
from honka.engine.baselines.ngram_counts import NgramCounts
from honka.engine.index.window import LINES, Column
from honka.engine.rank.features.paper import seven_of
from honka.schema.statements import Connection
from honka.text.reading import Reading
from honka.text.script.kana import UNKNOWN

_POEMS = """
    SELECT pk, work, key FROM entry
    WHERE form = 'waka' AND key <> '' AND corpus = ANY(coalesce(%s, ARRAY[corpus])) ORDER BY pk
"""


class AllKeys:
    """The waka of some corpora, or of all corpora. Every array has a row for each."""

    def __init__(self, db: Connection, corpora: list[str] | None) -> None:
        entries, works, keys = zip(*db.execute(_POEMS, [corpora]), strict=True)
        self.entries, self.works = np.array(entries), np.array(works)
        self.keys: list[str] = list(keys)

    @cached_property
    def ngrams(self) -> NgramCounts:
        return NgramCounts(self.keys)


class AllPoems(AllKeys):
    """With their vectors too."""

    def __init__(self, db: Connection, corpora: list[str] | None) -> None:
        super().__init__(db, corpora)
        self.encoder = active_encoder(db)
        stored = stored_vectors(db)
        rows = stored.entries.searchsorted(self.entries)
        self.vectors = stored.poems[rows]
        self._lines = np.vstack([stored.lines, np.zeros_like(stored.lines[:1])])
        # A poem's first five lines. Row -1, all zeros, stands for a line that it lacks.
        self._lines_of = np.array([[*stored.line_rows[row], *[-1] * LINES][:LINES] for row in rows])

    def encode(self, reading: Reading) -> tuple[Vectors, Vectors]:
        return self.encoder.encode([phrase_of(reading)])[0], self.encoder.encode_lines(
            phrases_of_lines(reading)[:LINES]
        )

    def seven(self, key: str, poem: Vectors, lines: Vectors, rows: Column | None = None) -> Column:
        """The paper's features of one poem against each of these rows, or against all."""
        if rows is None:
            cosines = self.vectors @ poem, (self._lines @ lines.T)[self._lines_of]
        else:
            cosines = self.vectors[rows] @ poem, self._lines[self._lines_of[rows]] @ lines.T
        keys = self.keys if rows is None else [self.keys[row] for row in rows]
        common = cdist([key.replace(UNKNOWN, "?")], keys, scorer=LCSseq.similarity)[0]
        return np.array(list(seven_of(*cosines, common).values()), np.float32).T

    def seven_for(self, reading: Reading, rows: Column | None = None) -> Column:
        return self.seven(reading.key, *self.encode(reading), rows)

    def seven_between(self, first: int, second: int) -> Column:
        return self.seven(
            self.keys[first], self.vectors[first], self._lines[self._lines_of[first]], np.array([second])
        )
