"""The catalogue's classical waka as windows, read from its files with no database."""

from typing import NamedTuple

import numpy as np

from honka.engine.index.fame import shipped_fame
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import LINES, Column, KeyedText, Windows, make_windows
from honka.ingest.catalogue.offers import read_source
from honka.ingest.record import Record
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import TANKA
from honka.text.reader.reader import from_words, read
from honka.text.script.kana import is_kana, key_of

_SOURCES = ("manyo", "nijuichidaishu", "ise", "genji")


class Canon(NamedTuple):
    """The poems to train on. `entry` in a window is its poem's place in `ids`."""

    ids: list[str]
    windows: Windows

    def corpora(self) -> Column:
        return np.take([poem_id.partition(":")[0] for poem_id in self.ids], self.windows["entry"])


def read_canon() -> Canon:
    lexicon = Lexicon()
    poems = [
        (f"{info.name}:{record.number}", info.year or 0, _keyed(record, lexicon))
        for source in _SOURCES
        for info, records in read_source(source)
        for record in records
        if record.form == "waka"
    ]
    ids, years, texts = zip(*poems, strict=True)
    windows, owners = make_windows(texts, shipped_vocabulary())
    windows["entry"], windows["year"] = owners, np.array(years)[owners]
    windows["fame"] = np.array([shipped_fame().of([poem_id]) for poem_id in ids])[owners]
    return Canon(list(ids), windows)


def _keyed(record: Record, lexicon: Lexicon) -> KeyedText:
    """Most poems give their lines or are in regular metre. That saves minutes of reading."""
    text, lines = record.text or "", (record.kana or "").split()
    if is_kana(text) and len(text) == sum(TANKA):
        return KeyedText(key_of(text), np.cumsum(TANKA).tolist())
    if len(lines) < LINES:
        reading = from_words(record.words) if record.words else read(text, lexicon, kana=record.kana)
        lines = list(reading.lines)
    return KeyedText(key_of("".join(lines)), np.cumsum(list(map(len, lines))).tolist())
