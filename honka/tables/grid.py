"""Cells as a file holds them, before anything is known of its header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from typing import NamedTuple

from honka.message import Unit
from honka.text.script.radicals import radicals_as_kanji

ERROR_VALUE = re.compile(
    r"#[A-ZÀ-Ý¡¿][A-ZÀ-Ý/0_ ]{1,14}[!?]|#GETTING_DATA|#{3,}|Err:[57]\d\d|エラー:[57]\d\d"
)
"""What a spreadsheet, in any language, shows for a formula that failed. #N/A is only an empty cell."""


class GridRow(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class Grid:
    name: str
    """For messages: the file, and the sheet if it has several."""
    rows: Iterator[GridRow]
    unit: Unit = "line"
    keyed: bool = False
    """The first row holds the keys of JSON objects, so it is the header for certain."""


def cell_text(value: object) -> str:
    """A typed value as its owner sees it, so that the number 12.0 is 12."""
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return radicals_as_kanji(str(value))
