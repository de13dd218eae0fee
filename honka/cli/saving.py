"""`--output`, which writes a command's list as a table."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note
from honka.settings import language

if TYPE_CHECKING:
    from honka.tables.writing.sheet import Sheet


# Eager, so that --output can be checked against it wherever it stands.
overwrite_option = click.option(
    "--overwrite", is_flag=True, is_eager=True, help="Replace that file if it exists."
)


def _checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Before the work is done."""
    if path and not context.resilient_parsing:
        from honka.files import check_target
        from honka.tables.writing.formats import format_of

        format_of(path)
        check_target(path, context.params["overwrite"] is True)
    return path


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    output = click.option(
        "--output",
        "-o",
        type=click.Path(path_type=Path, dir_okay=False),
        callback=_checked,
        help="Write a table to this .xlsx, .csv or .docx file.",
    )
    return output(overwrite_option(command))


def save(sheet: "Sheet", output: Path, overwrite: bool) -> None:
    from honka.tables.writing.formats import save_table

    save_table(sheet, output, language(), overwrite)
    note(Message("cli_notes.wrote_rows", count=len(sheet.rows), path=output))


def save_list(found: Any, output: Path, overwrite: bool, **options: Any) -> None:
    """`found` and `options` are those of `table_of`."""
    from honka.api.tables import table_of
    from honka.tables.writing.formats import format_of

    save(table_of(found, format_of(output), language(), **options), output, overwrite)


def save_answers(
    queries: Sequence[str], answers: Iterable[Any], output: Path, overwrite: bool, *, from_file: bool
) -> None:
    """One table for all the queries. In a file, a bad line is reported and the others are written."""
    found: list[Any] = []
    notes: dict[str, None] = {}
    for query, answer in zip(queries, answers, strict=True):
        if not isinstance(answer, HonkaError):
            found.append(answer)
            notes |= dict.fromkeys(getattr(answer, "notes", ()))
        elif from_file:
            note(Message("general.at", place=query[:60], fault=answer))
        else:
            raise answer
    for message in notes:
        note(message)
    if found:
        save_list(found, output, overwrite, asked=None if from_file or len(queries) > 1 else queries[0][:200])
    if len(found) < len(queries):
        raise click.exceptions.Exit(1)
