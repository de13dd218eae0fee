"""Which words stand for each poem of the catalogue, counted from how later poets take them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import cues_of, kind_of, matches
from honka.engine.index.window import Column, Windows
from honka.engine.model import SHIPPED
from honka.model_files import Arrays, load_weights

KEY_PHRASES_FILE = SHIPPED / "key-phrases.safetensors"
COUNT_SCALE = 40
"""A count is stored in a byte, as log(1 + count) times this."""
SHARE_SCALE = 255
"""A share is stored in a byte, as its square root times this."""


class Calls(NamedTuple):
    """Each cue of some windows, with each poem that it stands for."""

    window: Column
    poem: Column
    """A row of the table."""
    kind: Column
    """A `CueKind`."""
    takers: Column
    """How many later poems take this cue from this poem."""
    share: Column
    """The same, as a share of all the poems that have the cue."""
    start: Column
    end: Column
    """In kana, from the start of the window."""


class PoemRows:
    """A table in which a poem and its copies have one row. Row 0 stands for any poem that it lacks."""

    def __init__(self, arrays: Arrays, facts: dict[str, str]) -> None:
        self.version = facts["digest"]
        self.places: Column = arrays["places"]
        """Ascending, and beginning with 0, which is no place."""
        self._arrays = arrays

    def rows_of(self, places: Column) -> Column:
        """The row for each `place` of stored windows."""
        found = self.places.searchsorted(places).clip(max=len(self.places) - 1)
        return np.where(self.places[found] == places, self._arrays["rows"][found], 0).astype(np.intp)

    def places_of(self, rows: Column) -> Column:
        places: Column = self.places[np.isin(self._arrays["rows"], rows)]
        return places


class KeyPhrases(PoemRows):
    def __init__(self, arrays: Arrays, facts: dict[str, str]) -> None:
        super().__init__(arrays, facts)
        self.takers: Column = np.expm1(arrays["takers"] / COUNT_SCALE)
        """For each row, how many later poems take from it."""

    def calls(self, windows: Windows) -> Calls:
        cues, table = cues_of(windows), self._arrays
        cue, entry = matches(cues.code.astype(np.uint32), table["cue"])
        return Calls(
            cues.window[cue],
            table["cue_poem"][entry].astype(np.intp),
            kind_of(cues.code[cue]),
            np.expm1(table["cue_takers"][entry] / COUNT_SCALE),
            (table["cue_share"][entry] / SHARE_SCALE) ** 2,
            cues.start[cue],
            cues.end[cue],
        )


@cache
def shipped_key_phrases() -> KeyPhrases:
    return KeyPhrases(*load_weights(KEY_PHRASES_FILE))
