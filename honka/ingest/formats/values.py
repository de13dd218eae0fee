"""The fields of a poem, and their values as people type them."""

import json
import re
import tomllib
import unicodedata
from dataclasses import asdict
from pathlib import Path

from honka.errors import HonkaError
from honka.ingest.record import Variant

HEADERS: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("headers.toml").read_text("utf-8"))
FIELD_OF_HEADER = {header: name for name, headers in HEADERS.items() for header in (name, *headers)}


def parse_year(cell: str) -> int | None:
    return int(cell)


def parse_variants(cell: str) -> tuple[Variant, ...]:
    return ()
