"""The version of the stored words, and reading them back."""

import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_RULES = 2
"""Raise this when a change of code alters a text's words or their marks."""
_TABLES = [
    Path(__file__).parents[1] / "text" / "data" / name
    for name in ("headwords.tsv", "joined_words.tsv", "homophones.tsv.gz")
]


class StoredWord(NamedTuple):
    """A row of the view `words`."""

    text: str
    kana: str
    lemma: str
    lemma_kana: str
    pos: str
    tagged: bool
    """True if a source's tags name the word, and False if it rests on honka's reading."""
    end: int
    """Where it ends in the reading of its text."""


@cache
def words_version() -> str:
    return f"{_RULES}.{zlib.crc32(b''.join(path.read_bytes() for path in _TABLES)):x}"


def words_need_renewing(db: Connection) -> bool:
    return bool(db.execute(_SQL["need_renewing"], [words_version()]).rowcount)


def stored_words(db: Connection, pks: Iterable[int]) -> dict[int, list[StoredWord]]:
    """The words of each of these texts, in order."""
    words: dict[int, list[StoredWord]] = {}
    for pk, *fields in db.execute(_SQL["words"], [list(pks)]):
        words.setdefault(pk, []).append(StoredWord(*fields))
    return words
