"""Options and printing that the commands share."""

import csv
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, TypeVar

import click

from honka.cli.usage import CommandLineError
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import for_terminal, note
from honka.text.cells import printable, printable_json, spreadsheet_cell

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")
Row = Mapping[str, Any]

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the results.",
)
file_option = click.option(
    "--file", type=click.File("rb"), help="Take one query a line from this file, or - for standard input."
)
top_option = click.option(
    "--top", type=click.IntRange(min=1), default=10, show_default=True, help="How many results to give."
)
in_option = click.option(
    "--in", "within", multiple=True, metavar="CORPUS", help="Look only in this corpus. May be repeated."
)


def console() -> "Console":
    """A console on which users' text is never markup, and a pipe is never wrapped."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 1000)


def print_rows(rows: Iterable[Row], output_format: str, columns: Sequence[str] | None = None) -> None:
    """Print flat rows. `columns` limits a table or CSV, and gives an empty one its header."""
    if output_format == "jsonl":
        for row in rows:
            print(printable_json(row))
        return
    rows = iter(rows)
    first = next(rows, None)
    columns = columns or list(first or ())
    cells = ([row.get(column) for column in columns] for row in chain([first] if first else [], rows))
    if columns:
        (_print_csv if output_format == "csv" else _print_table)(columns, cells)


def print_for_excel(rows: Iterable[Row], output_format: str, columns: Sequence[str]) -> None:
    if output_format == "csv" and not sys.stdout.isatty():
        sys.stdout.write("\ufeff")  # Without it, Japanese Excel reads the file as CP932.
    print_rows(rows, output_format, columns)


def one_line(text: str) -> str:
    """On one line, and of the same length, so that offsets into it still hold."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def with_local_times(record: Any) -> Row:
    """A dataclass as a row, with its times in this machine's zone."""
    return {
        name: value.astimezone().isoformat(" ", "seconds") if isinstance(value, datetime) else value
        for name, value in asdict(record).items()
    }


def _print_csv(columns: Sequence[str], rows: Iterable[list[Any]]) -> None:
    shown = printable if sys.stdout.isatty() else str  # a file or a pipe may be loaded back
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # Windows would turn each \r\n into \r\r\n, which is a blank row.
    writer = csv.writer(sys.stdout)
    writer.writerows([shown(spreadsheet_cell(cell)) for cell in row] for row in chain([list(columns)], rows))


def _print_table(columns: Sequence[str], rows: Iterable[list[Any]]) -> None:
    from rich import box
    from rich.table import Column, Table

    terminal = console()
    # Names too long for the terminal would be folded in the middle of a word.
    joint = "_\n" if len("   ".join(columns)) > terminal.width else "_"
    headers = (Column(printable(column).replace("_", joint), overflow="fold") for column in columns)
    table = Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    terminal.print(table)


def queries_from(words: Sequence[str], file: IO[bytes] | None) -> list[str]:
    """The one query on the command line, or each line of `--file` that is not blank."""
    if bool(words) == bool(file):
        raise CommandLineError("cli.text_or_file")
    if file is None:
        return [" ".join(words)]

    from honka.tables.decoding import read_text

    queries = [line.rstrip("\r") for line in read_text(file).split("\n") if line.strip()]
    if not queries:
        raise HonkaError("general.no_queries")
    return queries


def print_answers(
    queries: Sequence[str],
    answers: Iterable[T | HonkaError],
    output_format: str,
    *,
    from_file: bool,
    as_object: Callable[[T], Row],
    as_rows: Callable[[T], Iterable[Row]],
    show: Callable[[T], None],
    columns: Sequence[str],
    as_asked: Callable[[str], Row] = lambda query: {"query": query},
) -> None:
    """Print one answer for each query. In a file, a bad line is reported and the others are answered."""
    failures = []

    def rows() -> Iterator[Row]:
        for query, answer in zip(queries, answers, strict=True):
            if isinstance(answer, HonkaError):
                if not from_file:
                    raise answer
                failures.append(query)
                if output_format == "table":
                    note(Message("cli_notes.bad_query", query=printable(query[:60]), fault=answer))
                else:
                    yield {**as_asked(query), "error": for_terminal(answer), **answer.as_dict()}
            elif output_format == "table":
                show(answer)
            else:
                yield from [as_object(answer)] if output_format == "jsonl" else as_rows(answer)

    if output_format == "table":
        list(rows())
    else:
        print_rows(rows(), output_format, [*columns, "error"] if from_file else columns)
    if failures:
        raise click.exceptions.Exit(1)
