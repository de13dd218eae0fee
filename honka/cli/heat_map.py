"""`honka map`."""

from dataclasses import asdict
from pathlib import Path

import click

from honka.cli.output import format_option, print_rows
from honka.cli.saving import output_options, save_list
from honka.message import Message
from honka.progress import note

_MEASURES = ("expected", "rate", "confirmed")


@click.command(
    "map",
    epilog="""\b
Examples:
  honka map
  honka map --measure confirmed --output map.docx""",
)
@click.option(
    "--measure",
    type=click.Choice(_MEASURES, case_sensitive=False),
    default="expected",
    show_default=True,
    help="What orders the list and fills the cells of --output. A rate is per 100 poems of the borrower.",
)
@format_option
@output_options
def heat_map(measure: str, output_format: str, output: Path | None, overwrite: bool) -> None:
    """Say how much each corpus borrows from each other. `honka pairs --counted` lists the pairs of a cell."""
    from honka.api import browse

    heat = browse.heat_map()
    if not heat.flows:
        note(Message("cli_notes.no_pairs"))
    if output:
        save_list(heat, output, overwrite, measure=measure)
    else:
        flows = sorted(heat.flows, key=lambda flow: -getattr(flow, measure))
        print_rows(map(asdict, flows), output_format, ["borrower", "source", *_MEASURES])
