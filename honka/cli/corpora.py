"""`honka fetch`, `honka corpora` and `honka remove`."""

from dataclasses import asdict

import click

from honka.cli.output import format_option, print_rows
from honka.message import Message
from honka.progress import note
from honka.text.cells import printable

_DESCRIPTION = ["edition", "licence", "credit"]


@click.command(
    epilog="""\b
Examples:
  honka fetch
  honka fetch manyo genji ise
  honka fetch 新古今集
  honka fetch all"""
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
def fetch(names: tuple[str, ...]) -> None:
    """Download and load corpora from the catalogue.

    The default is hachidaishu, the first eight imperial anthologies. `honka corpora --available` lists the
    rest. Fetching again changes nothing, and keeps any poets, books and dates that you have filled in.
    """
    from honka.api import corpora as api

    for report in api.fetch(*names):
        counts = {
            Message("cli_notes.added", count=report.added): report.added,
            Message("cli_notes.updated", count=report.updated): report.updated,
            Message("cli_notes.removed", count=report.removed): report.removed,
        }
        changes = [change for change, count in counts.items() if count] or [Message("cli_notes.unchanged")]
        texts = report.added + report.updated + report.unchanged
        note(Message("cli_notes.fetched", corpus=report.corpus, count=texts, changes=changes))


@click.command(
    epilog="""\b
Examples:
  honka corpora
  honka corpora --available
  honka corpora --format csv > credits.csv"""
)
@click.option("--available", is_flag=True, help="List what `honka fetch` can load instead.")
@format_option
def corpora(available: bool, output_format: str) -> None:
    """List the loaded corpora, with counts, edition, licence and credit."""
    from honka.api import corpora as api

    if available:
        rows = [asdict(offer.info) | {"source": offer.source} for offer in api.available()]
        columns = ["name", "title", "year", "source"]
    else:
        rows = [asdict(corpus) for corpus in api.corpora()]
        columns = ["name", "title", "year", "poems", "haiku", "passages", "origin"]
    if output_format == "table":
        _print_with_credits(rows, columns)
    else:
        print_rows(rows, output_format, columns + _DESCRIPTION)
    if not rows:
        note(Message("cli_notes.no_corpora"))


def _print_with_credits(rows: list[dict[str, object]], columns: list[str]) -> None:
    """Credits are too long for a column, so they follow the table."""
    print_rows(rows, "table", columns)
    for row in rows:
        if lines := [f"  {field + ':':9}{printable(row[field])}" for field in _DESCRIPTION if row[field]]:
            print("", row["name"], *lines, sep="\n")


@click.command(
    epilog="""\b
Examples:
  honka remove mine
  honka remove modern-tanka --yes"""
)
@click.argument("names", nargs=-1, required=True, metavar="CORPUS...")
@click.option("--yes", is_flag=True, help="Remove it even if it has verdicts or filled-in details.")
def remove(names: tuple[str, ...], yes: bool) -> None:
    """Remove corpora, with their pairs.

    Verdicts and filled-in details are kept, and show again when the same poems are loaded under that name.
    """
    from honka.api import corpora as api

    for name, texts in api.remove(*names, despite_verdicts=yes).items():
        note(Message("cli_notes.corpus_removed", corpus=name, count=texts))
