"""Named SQL statements, kept in a `.sql` file beside the module that runs them."""

import re
from pathlib import Path
from typing import Any, TypeAlias

import psycopg

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]


def statements_beside(module_file: str) -> dict[str, str]:
    """Read the module's `.sql` twin, in which each statement follows a line `-- name: NAME`."""
    source = Path(module_file).with_suffix(".sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", source, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))
