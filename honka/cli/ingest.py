"""`honka ingest`."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from honka.cli.output import Row, format_option, print_rows
from honka.cli.usage import CommandLineError
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import for_terminal, note

if TYPE_CHECKING:
    from honka.api.files import IngestReport

_PREVIEW_ROWS = 20
_PROBLEMS_SHOWN = 100
_FIELDS = (
    "form",
    "text",
    "kana",
    "poet",
    "headnote",
    "book",
    "year",
    "original",
    "translation",
    "kigo",
    "season",
)
_COUNTS = ("corpus", "added", "updated", "unchanged", "removed", "kept")


def _column_map(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for pair in pairs:
        name, _, header = pair.replace("＝", "=").partition("=")
        name = name.strip().lower()
        if not name or not header.strip() or (name in columns and name not in ("ignore", "extra")):
            raise CommandLineError("cli.bad_column", typed=pair)
        columns[name] = f"{columns[name]}+{header}" if name in columns else header
    return columns


column_option = click.option(
    "--column",
    "--map",
    "columns",
    multiple=True,
    metavar="FIELD=HEADER",
    callback=_column_map,
    help="Take a field from this header or column number. A+B joins two, ignore=HEADER leaves one out, "
    "and extra=HEADER keeps one that looks like a poem as your own.",
)
sheet_option = click.option(
    "--sheet", metavar="NAME", help="The sheet of a workbook, or the list in a JSON object, or all."
)
encoding_option = click.option(
    "--encoding", help="The encoding of a text file, if it is not found by itself."
)


@click.command(
    epilog="""\b
Examples:
  honka ingest poems.xlsx --corpus sankashu --year 1190 --title 山家集
  honka ingest poems.csv --corpus mine --column text=Gedicht --dry-run
  honka ingest haiku.txt --corpus buson --form haiku
  honka ingest poets.csv --corpus shinkokin     # numbers and poets alone"""
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(allow_dash=True))
@click.option(
    "--corpus", metavar="NAME", help="The corpus to load into. Needless if every row has an id like kokin:49."
)
@click.option(
    "--form",
    type=click.Choice(["waka", "haiku", "renga", "prose"], case_sensitive=False),
    help="What the texts are. Default: waka, unless the file shows otherwise. Renga are stored as haiku are.",
)
@click.option(
    "--year", type=int, help="When the corpus was compiled. It dates each poem that has no year of its own."
)
@click.option("--title", help="The corpus's title, as results show it.")
@click.option("--licence", "--license", "licence", help="The terms of use of the text.")
@click.option("--credit", help="Whom to cite for the text.")
@click.option("--edition", help="The edition and its numbering.")
@column_option
@sheet_option
@encoding_option
@click.option("--skip-bad-rows", is_flag=True, help="Load the good rows and list the others.")
@click.option("--replace", is_flag=True, help="Remove the corpus's poems that these files lack.")
@click.option(
    "--yes",
    "despite_verdicts",
    is_flag=True,
    help="Remove poems even if they have verdicts or filled-in details.",
)
@click.option("--undo", is_flag=True, help="Take back the details that this table filled in.")
@click.option("--dry-run", is_flag=True, help="Show what was understood, and load nothing.")
@format_option
def ingest(files: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Load your own poems from CSV, TSV, xlsx, JSON, JSON Lines, plain text, TEI or Aozora text.

    Loading a corrected file again updates its poems. Details and verdicts follow each text, whatever its
    number. A table of ids with poets, books or years alone fills those in. One bad row stops the whole load.
    NIJL's ￥-tagged files of the 21 anthologies add kanji, headnotes and poets to the catalogue's poems.
    """
    from honka.api.files import ingest_files

    report = ingest_files(files, **options)
    for file in report.files:
        columns = ", ".join(
            name if name == header else f"{header} as {name}" for name, header in file.columns.items()
        )
        read = Message("cli_notes.file_read", path=file.path, format=file.format, count=file.count)
        note(Message("cli_notes.with_columns", read=read, columns=columns) if columns else read)
        for remark in file.notes:
            note(f"  {for_terminal(remark)}")
    if options["dry_run"]:
        _preview(report, output_format)
    else:
        print_rows(({name: getattr(load, name) for name in _COUNTS} for load in report.loads), output_format)
        if any(load.kept and load.added + load.updated for load in report.loads if report.has_texts):
            note(Message("cli_notes.poems_kept"))
        if renumbered := sum(load.renumbered for load in report.loads):
            note(Message("cli_notes.renumbered", count=renumbered))
        if overruled := sum(load.overruled for load in report.loads):
            note(Message("cli_notes.overruled", count=overruled))
        if report.unattached:
            note(
                Message(
                    "ingest.unattached", count=len(report.unattached), poems=_first_few(report.unattached)
                )
            )
    _list_problems(report.problems, skipped=options["skip_bad_rows"])


def _preview(report: "IngestReport", output_format: str) -> None:
    def rows() -> Iterator[Row]:
        for corpus, records in report.records.items():
            for record in records:
                variants = [
                    {"line": each.line, "text": each.text, "witness": each.witness}
                    for each in record.variants
                ]
                fields = {name: getattr(record, name) for name in _FIELDS}
                yield {
                    "corpus": corpus,
                    "number": record.number,
                    **fields,
                    "variants": variants or None,
                    "reply_to": record.reply_to,
                    "extra": dict(record.extra) or None,
                }

    if output_format != "table":
        print_rows(rows(), output_format)
    elif shown := list(islice(rows(), _PREVIEW_ROWS)):
        print_rows(shown, output_format, [name for name in shown[0] if any(row[name] for row in shown)])
        if sum(map(len, report.records.values())) > _PREVIEW_ROWS:
            note(Message("cli_notes.first_rows", count=_PREVIEW_ROWS))
    note(Message("cli_notes.dry_run"))


def _first_few(messages: list[str]) -> list[str]:
    more = len(messages) - _PROBLEMS_SHOWN
    return messages[:_PROBLEMS_SHOWN] + [Message("loading.more_rows", count=more)] * (more > 0)


def _list_problems(problems: list[str], *, skipped: bool) -> None:
    if not problems:
        return
    listed = _first_few(problems)
    if not skipped:
        raise HonkaError("cli.bad_rows", problems=listed)
    note(Message("cli.rows_skipped", count=len(problems), problems=listed))
