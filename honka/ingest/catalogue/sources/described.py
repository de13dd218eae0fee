"""What the package itself says of the catalogue's corpora: titles, dates, credits and books."""

import hashlib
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


def rows_of(name: str) -> list[list[str]]:
    """The rows of `NAME.tsv` in this folder, without its comments."""
    lines = Path(__file__).with_name(f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def tables_digest() -> str:
    tables = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".tsv", ".toml"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in tables)).hexdigest()


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
