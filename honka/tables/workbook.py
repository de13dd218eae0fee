"""Excel and OpenDocument workbooks.

python-calamine holds every cell up to a sheet's farthest, even the empty ones, and aborts the process when
memory runs out. So a child process reads the workbook, and stops itself at a cap on memory. It is a new
interpreter and no fork, so that the cap counts only its own memory and an abort prints nothing to the user.
"""

import io
import json
import os
import subprocess
import zipfile
from collections.abc import Iterator

from honka.errors import HonkaError
from honka.message import Message
from honka.processes import interpreter
from honka.tables import limits
from honka.tables.grid import Grid, GridRow

ALL_SHEETS = "all"


def sheet_grids(data: bytes, name: str, sheet: str | None) -> dict[str, Grid]:
    """The sheet of that name or position, or else every visible one."""
    size = _unzipped_size(data, name)
    memory = limits.WORKBOOK_MEMORY + limits.WORKBOOK_MEMORY_PER_BYTE * size
    request = json.dumps([sheet, memory, limits.CELLS, limits.REPEATED_CELLS + size])
    command = interpreter("honka.tables.workbook_process", str(os.getpid()), request)
    child = subprocess.run(**command, input=data, capture_output=True)
    if child.returncode == 1:
        raise _unreadable(name, child.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    if child.returncode:  # It stopped itself, or the system stopped it.
        raise HonkaError(
            "workbook.too_large", name=name, cells=limits.CELLS, megabytes=memory // limits.MEGABYTE
        )
    *rows, last = child.stdout.splitlines()
    outcome = json.loads(last)
    titles = outcome["titles"]
    if not outcome["read"]:
        raise HonkaError(
            "workbook.no_such_sheet", file=name, sheet=sheet or Message("workbook.any_sheet"), choices=titles
        )
    return {
        title: Grid(
            Message("place.sheet", file=name, sheet=title) if len(titles) > 1 else name,
            _rows(rows[start:end]),
            "row",
        )
        for title, (start, end) in outcome["read"].items()
    }


def _rows(lines: list[bytes]) -> Iterator[GridRow]:
    return (GridRow(*json.loads(line)) for line in lines)


def _unzipped_size(data: bytes, name: str) -> int:
    if not data.startswith(b"PK"):
        return len(data)
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, RuntimeError, ValueError) as error:
        raise _unreadable(name, str(error)) from error
    if size > limits.UNZIPPED_BYTES:
        raise HonkaError(
            "workbook.unzips_too_large", file=name, megabytes=limits.UNZIPPED_BYTES // limits.MEGABYTE
        )
    return size


def _unreadable(name: str, reason: str) -> HonkaError:
    return HonkaError("workbook.unreadable", name=name, reason=reason, cells=limits.CELLS)
