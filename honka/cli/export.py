"""`honka export` and `honka network`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import click

from honka.message import Message
from honka.progress import note
from honka.text.cells import printable


@click.command(
    epilog="""\b
Examples:
  honka export mine --output mine.csv
  honka export kokin --format tei > kokin.xml"""
)
@click.argument("corpus")
@click.option(
    "--output",
    "-o",
    type=click.Path(allow_dash=True),
    default="-",
    help="The file to write. Default: standard output.",
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["csv", "tei"], case_sensitive=False),
    help="Default: tei for a .xml file, and otherwise csv.",
)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def export(corpus: str, output: str, file_format: str | None, overwrite: bool) -> None:
    """Write a corpus as CSV for Excel, or as TEI. `honka ingest` loads either back unchanged.

    A .xlsx or .docx file gets a table for reading, with voiced texts and citations.
    """
    from honka.api.export import export_corpus

    with _path_or_stdout(output) as target:
        count = export_corpus(corpus, target, file_format, overwrite=overwrite)
    if output != "-":
        note(Message("cli_notes.wrote_texts", count=count, path=output))


@click.command(
    epilog="""\b
Examples:
  honka network borrowings.graphml
  honka network sure.graphml --min-score 0.5"""
)
@click.argument("output", default="-")
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0.1,
    show_default=True,
    help="Leave out unconfirmed pairs that score less.",
)
@click.option("--overwrite", is_flag=True, help="Replace OUTPUT if it exists.")
def network(output: str, min_score: float, overwrite: bool) -> None:
    """Write the stored borrowings as GraphML, for Gephi. Without OUTPUT it goes to standard output."""
    from honka.api.browse import export_network

    with _path_or_stdout(output) as target:
        size = export_network(target, min_score=min_score, overwrite=overwrite)
    if output != "-":
        note(Message("cli_notes.wrote_network", pairs=size.pairs, poems=size.poems, path=output))


@contextmanager
def _path_or_stdout(output: str) -> Iterator[str | IO[bytes]]:
    """Where to write a file in UTF-8. `-` is standard output, where a terminal gets no control characters."""
    if output != "-":
        yield output
    elif sys.stdout.isatty():
        yield (written := io.BytesIO())
        sys.stdout.write(printable(written.getvalue().decode("utf-8-sig").replace("\r\n", "\n")))
    else:
        yield sys.stdout.buffer
