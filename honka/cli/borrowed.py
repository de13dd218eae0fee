"""`honka borrowed`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from honka.cli.output import format_option, one_line, print_for_excel, print_rows
from honka.cli.pair_output import marked_side
from honka.cli.saving import output_options, save_list
from honka.message import Message
from honka.progress import note

if TYPE_CHECKING:
    from honka.browsing.borrowed import Borrowed

_COLUMNS = ("rank", "id", "expected", "count", "poet", "text", "borrowers")


@click.command(
    epilog="""\b
Examples:
  honka borrowed basho
  honka borrowed 定家 --top 50 --format csv"""
)
@click.argument("by", metavar="CORPUS_OR_POET")
@click.option("--top", type=int, default=20, show_default=True, help="How many poems to list.")
@click.option(
    "--min-score",
    type=float,
    default=0.1,
    show_default=True,
    help="Leave out unconfirmed pairs that score less.",
)
@click.option(
    "--scan/--no-scan",
    default=True,
    help="Whether first to scan the texts that no scan has covered. It does by default.",
)
@format_option
@output_options
def borrowed(by: str, output_format: str, output: Path | None, overwrite: bool, **options: Any) -> None:
    """List the waka that a corpus or a poet uses, the most used first, with the texts that use them."""
    from honka.api import borrowed as api

    found = api.borrowed(by, every_pair=bool(output), **options)
    rows = ({"rank": rank, **source.as_dict()} for rank, source in enumerate(found, 1))
    if output:
        save_list(found, output, overwrite, asked=by)
    elif output_format == "table":
        for source in found:
            _show(source)
    elif output_format == "jsonl":
        print_rows(rows, output_format)
    else:
        with_ids = (row | {"borrowers": [pair["borrower"] for pair in row["pairs"]]} for row in rows)
        print_for_excel(with_ids, output_format, _COLUMNS)
    if not options["scan"] and (corpora := api.not_yet_scanned(by)):
        note(Message("browse.not_scanned", corpora=corpora))
    elif not found:
        note(Message("browse.nothing_borrowed"))


def _show(source: "Borrowed") -> None:
    poem = source.poem
    heading = click.style(f"{source.expected:5.2f}  {poem.id}", bold=True)
    click.echo(f"{heading}  {one_line(poem.voiced)}  {click.style(one_line(poem.poet or ''), dim=True)}")
    for pair in source.pairs:
        standing = pair.verdict if pair.verdict == "honka" or pair.score is None else f"{pair.score:.3f}"
        click.echo(f"       {standing}  {pair.borrower.id}  {marked_side(pair, 'borrower')}")
    if source.count > len(source.pairs):
        click.echo(f"       and {source.count - len(source.pairs)} more")
    click.echo()
