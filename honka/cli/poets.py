"""`honka poets`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from honka.cli.output import Row, format_option, print_rows
from honka.cli.saving import output_options, save_list
from honka.message import Message
from honka.progress import note

if TYPE_CHECKING:
    from honka.ingest.poets.poet import Poet

_COLUMNS = ["name", "reading", "born", "died", "estimated", "other_names", "origin"]
_ESTIMATED = {(False, False): None, (True, False): "born", (False, True): "died", (True, True): "both"}


@click.group(
    epilog="""\b
Examples:
  honka poets list 定家
  honka poets load my-poets.csv"""
)
def poets() -> None:
    """Look poets up, or load your own table of them."""


@poets.command(
    "list",
    epilog="""\b
Examples:
  honka poets list 後京極摂政
  honka poets list --own --format csv > my-poets.csv""",
)
@click.argument("name", required=False)
@click.option("--own", is_flag=True, help="Only those that your own table adds or changes.")
@format_option
@output_options
def list_poets(name: str | None, own: bool, output_format: str, output: Path | None, overwrite: bool) -> None:
    """List the poets, or those whom a name or a title can mean.

    The shipped table is model-written. `honka poets load` reads the CSV that this prints.
    """
    from honka.api import poets as api
    from honka.ingest.poets.poet import Poet

    found = api.poets(name, own=own)
    if output:
        save_list(found, output, overwrite, of=Poet)
    else:
        print_rows(map(asdict if output_format == "jsonl" else _flat, found), output_format, _COLUMNS)
    if not found:
        note(Message("poets.none_found"))


def _flat(poet: "Poet") -> Row:
    estimated = _ESTIMATED[poet.born_estimated, poet.died_estimated]
    return asdict(poet) | {"estimated": estimated, "other_names": "; ".join(poet.other_names)}


@poets.command(
    epilog="""\b
Examples:
  honka poets load my-poets.csv
  honka poets load 歌人.xlsx --sheet 近世"""
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--sheet", help="The sheet of a workbook to read.")
def load(file: Path, sheet: str | None) -> None:
    """Load a table with the columns name, born and died, and perhaps reading and other_names.

    Your rows win over the shipped ones, and every poem is named and dated afresh. A row replaces an earlier
    one of the same name. One bad row stops the whole load.
    """
    from honka.api import poets as api

    count = api.load_poets(file, sheet=sheet)
    note(Message("poets.loaded", count=count))


@poets.command(
    epilog="""\b
Examples:
  honka poets remove 賀茂真淵
  honka poets remove --all"""
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--all", "everyone", is_flag=True, help="Remove all that you have loaded.")
def remove(names: tuple[str, ...], everyone: bool) -> None:
    """Remove poets that you have loaded, so that the shipped rows hold again."""
    from honka.api import poets as api

    count = api.remove_poets(*names, everyone=everyone)
    note(Message("poets.removed", count=count))
