"""The child process that reads a workbook from standard input, for `workbook.py`.

It writes a line of JSON for each row that is not empty, and a last line about the sheets.
Status 1 means that the workbook is unreadable, with the reason on standard error.
"""

import io
import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from honka.processes import run_as_child
from honka.tables.grid import cell_text
from honka.tables.workbook import ALL_SHEETS

_OVER_LIMIT = 3


def main(sheet: str | None, memory: int, cells: int, values: int) -> None:
    threading.Thread(target=_exit_above, args=(memory,), daemon=True).start()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        _write(_write_rows(book, sheet, cells, values))
    except CalamineError as error:
        sys.exit(str(error))


def _exit_above(memory: int) -> None:
    """Polls, because only Linux enforces a resource limit on memory."""
    process = psutil.Process()
    while process.memory_info().rss <= memory:
        time.sleep(0.005)
    os._exit(_OVER_LIMIT)


def _write_rows(book: CalamineWorkbook, wanted: str | None, cells: int, values: int) -> dict[str, Any]:
    """Gives the titles of all sheets, and for each that was read the range of its lines in the output."""
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    titles = [each.name for each in sheets]
    if wanted in titles:
        chosen = [wanted]
    elif wanted in (None, ALL_SHEETS):
        chosen = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    else:
        chosen = [title for position, title in enumerate(titles, 1) if str(position) == wanted]
    read, written = {}, 0
    for title in chosen:
        start = written
        for line, row in _filled_rows(_load(book, title), cells):
            values -= len(row) - row.count("")
            if values < 0:
                sys.exit(_OVER_LIMIT)
            _write([line, row])
            written += 1
        read[title] = (start, written)
    return {"titles": titles, "read": read}


def _load(book: CalamineWorkbook, title: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(title, load_merged_cells=False)


def _filled_rows(sheet: CalamineSheet, cells: int) -> Iterator[tuple[int, list[str]]]:
    if sheet.end is None:
        return
    if (sheet.end[0] + 1) * (sheet.end[1] + 1) > cells:
        sys.exit(_OVER_LIMIT)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    with suppress(MergedCellsNotSupported):
        _fill_merged(rows, sheet.merged_cell_ranges)
    for line, row in enumerate(rows, 1):
        if row.count("") < len(row):
            yield line, [value.value if isinstance(value, CellError) else cell_text(value) for value in row]


def _fill_merged(rows: list[list[Any]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A poet or a book merged down several rows belongs to each of them."""
    filled_to: dict[int, int] = {}
    for (top, left), (bottom, _) in sorted(ranges):
        start = max(top, filled_to.get(left, 0))
        filled_to[left] = max(start, bottom)
        for row in rows[start + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]


def _write(value: object) -> None:
    sys.stdout.buffer.write(json.dumps(value, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    run_as_child(int(sys.argv[1]), main, tuple(json.loads(sys.argv[2])))
