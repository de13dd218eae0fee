"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable
from typing import IO, Any

from honka.tables.writing.sheet import Marked, Sheet
from honka.text.cells import spreadsheet_cell


def write_csv(sheet: Sheet, stream: IO[bytes]) -> None:
    rows = ([cell.text if isinstance(cell, Marked) else cell for cell in row] for row in sheet.rows)
    write_rows([[column.heading for column in sheet.columns], *rows], stream)


def write_rows(rows: Iterable[Iterable[Any]], stream: IO[bytes]) -> None:
    # Without the byte order mark, Japanese Excel reads the file as CP932.
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", newline="")
    try:
        csv.writer(text).writerows(map(spreadsheet_cell, row) for row in rows)
    finally:
        text.detach()
