"""`honka haiku contest`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from honka.cli.haiku_output import CHECK_COLUMNS, check_row
from honka.cli.ingest import column_option, encoding_option, sheet_option
from honka.cli.output import Row, format_option, print_rows
from honka.cli.saving import output_options, save
from honka.progress import note

if TYPE_CHECKING:
    from honka.haiku.contest import ContestEntry

_ON_SCREEN = ("id", "text", "poet", "morae", "kigo", "failed", "nearest", "similar_entries")


@click.command(
    epilog="""\b
Examples:
  honka haiku contest entries.xlsx --output results.xlsx
  honka haiku contest entries.csv --column text=投稿 --column poet=お名前 --format csv"""
)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@column_option
@sheet_option
@encoding_option
@format_option
@output_options
def contest(
    file: Path,
    columns: dict[str, str],
    sheet: str | None,
    encoding: str | None,
    output_format: str,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Check all of a contest's entries, against the corpus and against each other.

    FILE is a list or a table that `honka ingest --form haiku` could read, or - for standard input. Nothing is
    stored. The exit status is 1 if a row could not be read.
    """
    from honka.api.contest import check_contest
    from honka.haiku.contest import contest_sheet

    checked = check_contest(file, columns=columns, sheet=sheet, encoding=encoding)
    if output:
        save(contest_sheet(checked), output, overwrite)
    elif output_format == "jsonl":
        print_rows((entry.as_dict() for entry in checked.entries), output_format)
    else:
        shown = _ON_SCREEN if output_format == "table" else ("id", "number", "poet", *CHECK_COLUMNS)
        print_rows(map(_row, checked.entries), output_format, shown)
    for message in (*checked.notes, *checked.unchecked, checked.summary):
        note(message)
    if checked.unchecked:
        raise click.exceptions.Exit(1)


def _row(entry: "ContestEntry") -> Row:
    return {**entry.as_dict(), **check_row(entry.check)}
