"""A user's file, read once and decoded when its text is first needed."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from honka.errors import HonkaError
from honka.message import Place
from honka.tables import limits
from honka.tables.decoding import decode, read_file
from honka.tables.delimited import candidate_grids
from honka.tables.grid import Grid
from honka.tables.json_rows import json_grids
from honka.tables.workbook import ALL_SHEETS, sheet_grids

_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*["{\[\]])')


@dataclass
class InputFile:
    name: str
    data: bytes
    encoding: str | None = None

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> "InputFile":
        return cls(str(path), read_file(path), encoding)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.encoding, self.name)

    @cached_property
    def lines(self) -> str:
        """The text, for a format that is read line by line."""
        if self.text.count("\n") > limits.LINES:
            raise HonkaError("file.too_many_lines", file=self.name, limit=limits.LINES)
        if long := re.search(f"^.{{{limits.LINE_CHARACTERS}}}.", self.text, re.MULTILINE):
            line = self.text.count("\n", 0, long.start()) + 1
            raise HonkaError("file.line_too_long", limit=limits.LINE_CHARACTERS, place=Place(self.name, line))
        return self.text

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))

    @property
    def is_json(self) -> bool:
        return self.suffix in (".json", ".jsonl", ".ndjson") or bool(_JSON_START.match(self.text))

    def grids(self, sheet: str | None) -> dict[str, list[Grid]]:
        """For each table in the file, the ways in which it may be split into cells."""
        if self.is_workbook:
            return {title: [grid] for title, grid in sheet_grids(self.data, self.name, sheet).items()}
        if not self.text.strip():
            return {}
        if not self.is_json:
            return {"": candidate_grids(self.lines, self.name)}
        lists = json_grids(self.text, self.name)
        if sheet not in (None, ALL_SHEETS, *lists):
            raise HonkaError("json.no_such_list", file=self.name, list=sheet, choices=lists)
        return {key: [grid] for key, grid in lists.items() if sheet in (None, ALL_SHEETS, key)}
