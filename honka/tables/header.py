"""Telling which column holds which field."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from honka.errors import HonkaError
from honka.tables import limits

IGNORE = "ignore"
"""The field to which a column is mapped to leave it out."""
KEEP = "extra"
"""The field to which a column is mapped to keep it as the user's own, whatever its header."""
EXTRA = "extra:"
"""Opens the name of a field that is a column of the user's own: extra:歌題."""

_UNSEEN = re.compile(r"[\s_.:#*'\"\-・\ufeff\u200b]")
_GLOSSED = re.compile(r"([^(\[【/]+)[(\[【/]([^)\]】]+)[)\]】]?")
_LONGEST_HALF = 20
_AS_WRITTEN = ("origin", "original", "表記", "原文")
"""After the name of a part, as in first.origin, these mean its text."""


def fold(header: str) -> str:
    """A header without its case, width, spaces and punctuation."""
    normal = unicodedata.normalize("NFKC", header[:200]).casefold()
    return _UNSEEN.sub("", normal) or normal.strip()


class HeaderNames:
    """The headers known for each field, and those that the user named."""

    def __init__(self, columns: Mapping[str, Sequence[str]], mapping: Mapping[str, str]) -> None:
        self.mapping = {field: header for field, header in mapping.items() if field not in (IGNORE, KEEP)}
        if unknown := [field for field in self.mapping if field not in columns]:
            raise HonkaError("table.unknown_field", field=unknown[0], choices=columns)
        self._fields = set(columns)
        self._field_of = {
            fold(header): field
            for field, headers in columns.items()
            if field not in mapping
            for header in (field, *headers)
        }
        self._parts = {field: [*map(fold, header.split("+"))] for field, header in self.mapping.items()}
        self._field_of |= {
            part: field for field, parts in self._parts.items() for part in parts if not part.isdigit()
        }
        self._ignored = [fold(header) for header in mapping.get(IGNORE, "").split("+") if header]
        kept = [fold(header) for header in mapping.get(KEEP, "").split("+") if header]
        self._field_of |= dict.fromkeys([*self._ignored, *kept], IGNORE)

    def match(self, cells: Sequence[str]) -> dict[str, list[int]]:
        """For each field, the columns that this row would give it as a header."""
        found: dict[str, list[int]] = {}
        glossed: dict[str, list[int]] = {}
        for column, header in enumerate(map(fold, cells)):
            if field := self._field_of.get(header):
                found.setdefault(field, []).append(column)
            elif field := self._qualified(header):
                glossed.setdefault(field, []).append(column)
        return {field: columns for field, columns in (glossed | found).items() if field != IGNORE}

    def _qualified(self, header: str) -> str | None:
        """A header in two parts: 作者（表記） is poet, 和歌（かな） kana and 上の句よみ upper_kana."""
        if (parts := _GLOSSED.fullmatch(header)) and (outer := self._field_of.get(parts[1])):
            inner = self._field_of.get(parts[2])
            return outer if inner in (None, outer) else inner if outer == "text" else self._part(outer, inner)
        for cut in range(1, min(len(header), _LONGEST_HALF)):
            halves = header[:cut], header[cut:]
            first, second = ("text" if half in _AS_WRITTEN else self._field_of.get(half) for half in halves)
            if field := self._part(first, second) or self._part(second, first):
                return field
        return None

    def _part(self, part: str | None, script: str | None) -> str | None:
        """The field for the text, or a part of it, in kanji or in kana."""
        if part == "text":
            return "kana" if script == "kana" else None
        if f"{part}_kana" not in self._fields:
            return None
        return {"text": part, "kana": f"{part}_kana"}.get(script or "")

    def mapped(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The columns that the user gave for each field, by header or by number, where all are there."""
        column_of = {str(column + 1): column for column in range(limits.COLUMNS)}
        column_of |= {fold(cell): column for column, cell in reversed(list(enumerate(header)))}
        return {
            field: [column_of[part] for part in parts]
            for field, parts in self._parts.items()
            if all(part in column_of for part in parts)
        } | {IGNORE: [column_of[part] for part in self._ignored if part in column_of]}
