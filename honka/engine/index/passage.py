"""A passage of prose with what is known around it, and its windows."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from honka.engine.index.dates import DATE_NAMES, made_in
from honka.engine.index.segmenter import script_of
from honka.engine.index.vocabulary import prose_vocabulary
from honka.engine.index.window import KeyedText, Windows, make_windows
from honka.text.reading import Reading, Span
from honka.text.script.kana import KANJI, UNKNOWN

_SENTENCE = re.compile(r"[^。\n]+")
_NOT_A_LETTER = re.compile(f"[^ぁ-ゖ{KANJI}]")


@dataclass(frozen=True, slots=True)
class Passage:
    reading: Reading
    year: int | None = None
    place: int = 0
    """Of its last part in a loaded work, as `place_of` gives it."""
    before: tuple[Reading, ...] = ()
    after: tuple[Reading, ...] = ()
    """The texts next to it in its work."""
    tale: str | None = None
    """The title of the loaded work that a pasted text was recognised as."""
    own_works: frozenset[int] = frozenset()
    """The poems of its own work that stand in it or next to it. It does not quote those."""
    own_spans: tuple[Span, ...] = ()
    """Where they stand in it, in kana."""
    poets: frozenset[int] = frozenset()
    corpora: frozenset[str] = frozenset()
    """The poets and the anthologies that it names."""

    @property
    def key(self) -> str:
        """Without its own poems, which are not prose."""
        key = self.reading.key
        for start, end in self.own_spans:
            key = key[:start] + UNKNOWN * (end - start) + key[end:]
        return key

    def sentences(self) -> list[tuple[int, int]]:
        """Where each sentence ends in the text, and a checksum of its letters."""
        return [
            (found.end(), zlib.crc32(_NOT_A_LETTER.sub("", found[0]).encode()))
            for found in _SENTENCE.finditer(self.reading.text)
        ]


def prose_windows(passages: Sequence[Passage]) -> Windows:
    """The overlapping windows of each passage. `entry` is the passage's place in the list."""
    texts = [KeyedText(each.key, each.reading.line_ends, script=script_of(each.reading)) for each in passages]
    windows, windows["entry"] = make_windows(texts, prose_vocabulary())
    windows["year"] = np.array([passage.year or 0 for passage in passages], int)[windows["entry"]]
    windows[DATE_NAMES] = made_in(windows["year"])
    return windows
