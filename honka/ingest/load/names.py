"""Corpus names and poem numbers, the two halves of an id."""

import re
import unicodedata

from honka.errors import HonkaError, NotFoundError
from honka.schema.poem import resolve_corpora
from honka.schema.statements import Connection

GROUP_NAMES = ("hachidaishu", "jusandaishu", "nijuichidaishu", "八代集", "十三代集", "二十一代集", "all")
"""Each stands for several corpora of the catalogue, whether or not they are loaded."""
_NAME = re.compile(r"[^\W\d_][\w.-]{0,39}")


def corpus_name(db: Connection, typed: str) -> str:
    """The corpus that `--corpus` means: a loaded one by any of its names, or else a new one."""
    try:
        loaded = resolve_corpora(db, [typed])
    except NotFoundError:
        loaded = []
    if len(loaded) > 1:
        raise HonkaError("corpus.stands_for_several", name=typed, corpora=loaded)
    return loaded[0] if loaded else checked_name(unicodedata.normalize("NFKC", typed).strip().lower())


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name) or name != unicodedata.normalize("NFKC", name).lower():
        raise HonkaError("corpus.bad_name", name=name[:60])
    if name in GROUP_NAMES:
        raise HonkaError("corpus.name_reserved", name=name)
    return name


def tidy_number(number: str | None) -> str | None:
    """A number as it stands in an id: half-width, and one word."""
    return "-".join(unicodedata.normalize("NFKC", number or "").split()) or None


def number_key(number: str) -> str:
    """Spreadsheets drop leading zeros, so 007 and 7 are one number."""
    return number.lower().lstrip("0")
