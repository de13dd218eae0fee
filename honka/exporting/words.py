"""The words of exported tables, in English and Japanese."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ja")


@dataclass(frozen=True, slots=True)
class Words:
    language: str

    def __call__(self, key: str, /, **values: object) -> str:
        """The words at `section.name`."""
        section, name = key.split(".")
        return str(_table()[section][name][LANGUAGES.index(self.language)].format(**values))

    def heading(self, field: str) -> str:
        return self(f"column.{field}") if field in _table()["column"] else field


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
