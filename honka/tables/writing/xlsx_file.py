"""An Excel workbook: the table on one sheet, and its notes on a second."""

import math
import re
from typing import IO, Any

from honka.errors import HonkaError
from honka.tables.writing.sheet import Cell, Marked, Sheet

_MOST_CHARACTERS = 32_767
_FONT = {"font_name": "游明朝", "font_family": 1, "font_charset": 128, "font_size": 11}
# The prefix keeps a text from becoming a formula or a date when someone edits its cell.
_TEXT = {"text_wrap": True, "valign": "top", "quote_prefix": True}
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\s]+")
# XlsxWriter escapes _x0041_ twice in a rich string, unless it is cut in two.
_IN_AN_ESCAPE = re.compile("(?<=_)(?=x)")


def write_xlsx(sheet: Sheet, stream: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    book = Workbook(stream, {"in_memory": True, "default_format_properties": _FONT})
    book.set_properties({"title": sheet.title[:255]})
    styles = {
        "text": book.add_format(_TEXT),
        "bold text": book.add_format(_TEXT | {"bold": True}),
        "number": book.add_format({"valign": "top"}),
        "run": book.add_format(),
        "bold run": book.add_format({"bold": True}),
    }
    heading = book.add_format(_TEXT | {"bold": True, "bottom": 1, "bg_color": "#F3EEE2"})

    # A name takes 31 units of UTF-16, and the notes' sheet needs room for a suffix.
    name = _NOT_IN_A_NAME.sub(" ", sheet.title).encode("utf-16")[:54].decode("utf-16", "ignore").strip()
    name = name if name and name.lower() != "history" else "honka"
    table = book.add_worksheet(name)
    for at, column in enumerate(sheet.columns):
        table.set_column(at, at, column.width + 2)
        table.write_string(0, at, column.heading, heading)
    for number, row in enumerate(sheet.rows, 1):
        for at, cell in enumerate(row):
            _write(table, (number, at), cell, styles)
    table.freeze_panes(1, 0)
    table.autofilter(0, 0, len(sheet.rows), len(sheet.columns) - 1)
    table.repeat_rows(0)
    table.set_landscape()

    if sheet.notes:
        notes = book.add_worksheet(f"{name} ※")
        notes.set_column(0, 0, 120)
        for number, text in enumerate([sheet.title, *sheet.notes]):
            _write(notes, (number, 0), text, styles)
    book.close()


def _write(table: Any, place: tuple[int, int], cell: Cell, styles: dict[str, Any]) -> None:
    """Never by `write`, which would make a formula of =1+1 and a link of an address."""
    if cell is None:
        return
    if isinstance(cell, int | float):
        if math.isfinite(cell):
            table.write_number(*place, cell, styles["number"])
        return
    text = cell.text if isinstance(cell, Marked) else cell
    if len(text.encode("utf-16-le")) > 2 * _MOST_CHARACTERS:
        raise HonkaError("export.cell_too_long", row=place[0] + 1, limit=_MOST_CHARACTERS)
    pieces = list(cell.pieces()) if isinstance(cell, Marked) else [(text, False)]
    if len(pieces) > 1:
        runs = [
            part
            for piece, bold in pieces
            for words in _IN_AN_ESCAPE.split(piece)
            for part in (styles["bold run" if bold else "run"], words)
        ]
        table.write_rich_string(*place, *runs, styles["text"])
    elif text:
        table.write_string(*place, text, styles["bold text" if pieces[0][1] else "text"])
