"""What a stored reading of a haiku was made by."""

import zlib
from functools import cache
from pathlib import Path

_RULES = 2
"""Raise this when a change of code alters how haiku are read."""
_DATA = Path(__file__).parents[2] / "data"
_FILES = (
    "haiku_reader.tsv.gz",
    "compounds.tsv.xz",
    "haiku_words.tsv",
    "haiku_old_spellings.tsv",
    "counters.tsv",
    "kigo.tsv",
    "places.tsv",
)


@cache
def reader_version() -> str:
    return f"{_RULES}-{zlib.crc32(b''.join((_DATA / name).read_bytes() for name in _FILES)):08x}"
