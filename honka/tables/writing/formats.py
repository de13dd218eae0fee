"""The formats in which a table is written. A new one is a module and a line in `FORMATS`."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

from honka.errors import HonkaError
from honka.files import whole_file
from honka.tables.writing.csv_file import write_csv
from honka.tables.writing.docx_file import write_docx
from honka.tables.writing.sheet import Sheet, Use
from honka.tables.writing.xlsx_file import write_xlsx

_OFFICE = "application/vnd.openxmlformats-officedocument."


class TableFormat(NamedTuple):
    write: Callable[[Sheet, IO[bytes]], None]
    media_type: str
    use: Use
    most_rows: int


FORMATS = {
    "xlsx": TableFormat(write_xlsx, _OFFICE + "spreadsheetml.sheet", "data", 200_000),
    "csv": TableFormat(write_csv, "text/csv; charset=utf-8", "data", 1_000_000),
    # Word itself takes minutes to lay out a longer table.
    "docx": TableFormat(write_docx, _OFFICE + "wordprocessingml.document", "print", 10_000),
}


def format_of(path: str | Path) -> str:
    """The format that a file's name asks for."""
    return checked_format(Path(path).suffix[1:] or Path(path).name)


def checked_format(name: str) -> str:
    if name.lower() not in FORMATS:
        raise HonkaError("export.unknown_table_format", format=name[:40])
    return name.lower()


def check_length(rows: int, file_format: str, limit: int | None = None) -> None:
    """Refuse a table that is too long for its format, or for a lower `limit`."""
    most = FORMATS[file_format].most_rows
    if rows > (most := min(most, limit or most)):
        raise HonkaError("export.too_many_rows", limit=most, format=file_format)


def table_bytes(sheet: Sheet, file_format: str, language: str) -> bytes:
    file_format = checked_format(file_format)
    check_length(len(sheet.rows), file_format)
    chosen, stream = FORMATS[file_format], io.BytesIO()
    chosen.write(sheet.prepared(chosen.use, language), stream)
    return stream.getvalue()


def save_table(sheet: Sheet, path: str | Path, language: str, overwrite: bool = False) -> None:
    """In the format that its name asks for, whole or not at all."""
    with whole_file(Path(path), overwrite) as stream:
        stream.write(table_bytes(sheet, format_of(path), language))
