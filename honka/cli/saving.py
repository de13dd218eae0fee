"""`--output`, which writes a command's list as a table."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from honka.message import Message
from honka.progress import note
from honka.settings import language

if TYPE_CHECKING:
    from honka.tables.writing.sheet import Sheet


def _known_format(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Before the work is done."""
    if path:
        from honka.tables.writing.formats import format_of

        format_of(path)
    return path


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    output = click.option(
        "--output",
        "-o",
        type=click.Path(path_type=Path, dir_okay=False),
        callback=_known_format,
        help="Write a table to this .xlsx, .csv or .docx file.",
    )
    return output(click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")(command))


def save(sheet: "Sheet", output: Path, overwrite: bool) -> None:
    from honka.tables.writing.formats import save_table

    save_table(sheet, output, language(), overwrite)
    note(Message("cli_notes.wrote_rows", count=len(sheet.rows), path=output))
