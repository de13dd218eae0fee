"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from honka.errors import HonkaError
from honka.tables import limits
from honka.tables.grid import Grid, GridRow, cell_text

ALL_SHEETS = "all"
_FILLED_CELL = re.compile(
    rb"""[<:]c\s(?:[^<>]{0,200}\s)??r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>"""
)


def sheet_grids(data: bytes, name: str, sheet: str | None) -> dict[str, Grid]:
    """The sheet of that name or position, or else every visible one."""
    with _as_workbook(name):
        tells_merges = True
        if data.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            _check_size(archive, name)
            tells_merges = "xl/workbook.xml" in archive.namelist()  # The library cannot for .ods or .xlsb.
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    titles = [each.name for each in sheets]
    if sheet in titles:
        chosen = [sheet]
    elif sheet in (None, ALL_SHEETS):
        chosen = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    else:
        chosen = [title for position, title in enumerate(titles, 1) if str(position) == sheet]
    if not chosen:
        raise HonkaError(f"{name} has no sheet {sheet or 'to read'}. Its sheets are: {', '.join(titles)}.")
    return {
        title: Grid(
            f"{name}, sheet {title}" if len(titles) > 1 else name,
            _rows(book, title, name, tells_merges),
            "row",
        )
        for title in chosen
    }


def _rows(book: CalamineWorkbook, title: str, name: str, merges: bool) -> Iterator[GridRow]:
    with _as_workbook(name):
        sheet = book.get_sheet_by_name(title, load_merged_cells=merges)
        if sheet.start is None:
            return
        values = sheet.to_python(skip_empty_area=False)
        merged = (sheet.merged_cell_ranges or []) if merges else []
    # A poet or a book merged down several rows belongs to each of them.
    filled_to: dict[int, int] = {}
    for (top, left), (bottom, _) in sorted(merged):
        start = max(top, filled_to.get(left, 0))
        filled_to[left] = max(start, bottom)
        for row in values[start + 1 : bottom + 1]:
            if left < len(row):
                row[left] = values[top][left]
    for line, row in enumerate(values, 1):
        yield GridRow(line, [cell_text(value) for value in row])


@contextmanager
def _as_workbook(name: str) -> Iterator[None]:
    try:
        yield
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise HonkaError(
            f"{name} cannot be read as a workbook ({error}). "
            "Unzip it if it is an archive, or save it again as .xlsx or CSV without a password."
        ) from error


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
        raise HonkaError(
            f"{name} unzips to over the limit of {limits.UNZIPPED_BYTES // limits.MEGABYTE} MB. "
            "Split it, or save it as CSV."
        )
    for member in archive.infolist():
        rows, columns = _extent(archive, member)
        if rows * columns > limits.CELLS:
            raise HonkaError(
                f"{name} has a sheet that reaches row {rows:,} and column {columns:,}, over the limit of "
                f"{limits.CELLS:,} cells. Delete the stray cells, or split the sheet."
            )


def _extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> tuple[int, int]:
    """The last row and column in use. A sheet's own statement of them is often wrong."""
    last_row = 0
    letters: set[bytes] = set()
    with archive.open(member) as stream:
        tail = b""
        while chunk := stream.read(limits.MEGABYTE):
            if cells := _FILLED_CELL.findall(tail + chunk):
                columns, rows = zip(*cells, strict=True)
                letters.update(columns)
                last_row = max(last_row, *map(int, rows))
            tail = chunk[-500:]
    numbers = (sum((code - 64) * 26**at for at, code in enumerate(each.upper()[::-1])) for each in letters)
    return last_row, max(numbers, default=0)
