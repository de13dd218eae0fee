"""Titles, dates, licences and credits of the catalogue's corpora, from `described.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from honka.ingest.record import CorpusInfo


def described(*names: str) -> tuple[CorpusInfo, ...]:
    return tuple(
        CorpusInfo(name, origin="catalogue", **_table()[name] | {"aliases": tuple(_table()[name]["aliases"])})
        for name in names
    )


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
