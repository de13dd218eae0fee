"""`honka sql`."""

import math
import sys
from decimal import Decimal
from typing import Any

import click

from honka.cli.output import format_option, print_rows
from honka.progress import note


@click.command(
    epilog="""\b
Examples:
  honka sql "SELECT id, text FROM poems WHERE poet LIKE '%貫之%'"
  honka sql "SELECT * FROM honka_candidates('shinkokin:1', 20)" --format csv
  honka sql - --format jsonl < question.sql
  honka sql"""
)
@click.argument("statement", required=False)
@click.option("--write", is_flag=True, help="Allow statements that change the database.")
@format_option
def sql(statement: str | None, write: bool, output_format: str) -> None:
    """Run one SQL query, or open psql if none is given.

    Both are read-only unless --write is given. A STATEMENT of - is read from standard input.
    """
    from honka.api import sql as api

    if statement is None:
        raise click.exceptions.Exit(api.open_psql(write=write))
    if statement == "-":
        from honka.tables.decoding import read_text

        statement = read_text(sys.stdin.buffer)
    rows = api.sql(statement, write=write)
    if not rows.columns:
        note(rows.status)
    print_rows(map(_plain, rows), output_format, rows.columns)


def _plain(value: Any) -> Any:
    """Numbers as JSON has them, and bytes as psql shows them."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal | float) and not math.isfinite(value):
        return str(Decimal(value))
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return rf"\x{value.hex()}" if isinstance(value, bytes) else value
