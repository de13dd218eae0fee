"""`honka outside`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from honka.cli.output import format_option, print_for_excel
from honka.cli.review import confirm, print_verdicts
from honka.cli.saving import output_options, save_list
from honka.cli.usage import CommandLineError
from honka.message import Message
from honka.progress import for_terminal, note

_COLUMNS = ("number", "borrower", "source", "source_text", "verdict", "citation", "reviewer", "note")
_by = click.option("--by", "reviewer", metavar="NAME", help="Default: HONKA_REVIEWER, or your login name.")
_commentary = click.option(
    "--commentary", metavar="NAME", help="It is this commentary's opinion, and not yours."
)


@click.group(
    epilog="""\b
Examples:
  honka outside add mine:12 "白氏文集 長恨歌" --text 天長地久有時尽
  honka outside list"""
)
def outside() -> None:
    """Record sources that are not loaded, such as 古今六帖 423 or a line of Bai Juyi."""


@outside.command(
    epilog="""\b
Examples:
  honka outside add mine:12 "古今六帖 423" --commentary 私注
  honka outside add mine:12 "古今六帖 423" related --note 初句のみ"""
)
@click.argument("borrower")
@click.argument("source")
@click.argument("verdict", default="honka")
@click.option("--text", help="The source's words.")
@_commentary
@_by
@click.option("--note", help="Why, or on which page.")
def add(**given: Any) -> None:
    """Record that the text with the id BORROWER draws on the SOURCE that you cite.

    VERDICT is one of those of `honka review`, by default honka. It follows the text as they do, and replaces
    only the same author's earlier one.
    """
    from honka.api.outside import add_outside_source

    confirm(add_outside_source(**given), numbered=True)


@outside.command(
    "list",
    epilog="""\b
Examples:
  honka outside list mine:12
  honka outside list --corpus mine --format csv > sources.csv""",
)
@click.argument("borrower", required=False, metavar="[ID]")
@click.option("--corpus", multiple=True, metavar="CORPUS", help="Only for the texts of this corpus.")
@click.option("--poet", help="Only for this poet's poems.")
@click.option("--by", "reviewer", metavar="NAME", help="Only what this reviewer or commentary has judged.")
@click.option(
    "--history", is_flag=True, help="List every verdict on the text, or on all, with those replaced."
)
@format_option
@output_options
def list_sources(
    borrower: str | None,
    history: bool,
    output_format: str,
    output: Path | None,
    overwrite: bool,
    **selection: Any,
) -> None:
    """List each opinion on such sources, of one text or of all."""
    from honka.api import outside as api
    from honka.reviewing.outside import OutsideSource, OutsideVerdict

    if history and any(selection.values()):
        raise CommandLineError("cli.history_unfiltered")
    if history and output:
        save_list(api.outside_verdicts(borrower), output, overwrite, of=OutsideVerdict)
        return
    if history:
        print_verdicts(api.outside_verdicts(borrower), output_format)
        return
    found = api.outside_sources(borrower, **selection)
    if output:
        save_list(found, output, overwrite, of=OutsideSource)
        return
    rows = [
        {"borrower": each.borrower.id, "source": each.source, "source_text": each.text}
        | asdict(opinion)
        | {"borrower_text": each.borrower.text}
        for each in found
        for opinion in each.opinions
    ]
    print_for_excel(
        rows, output_format, _COLUMNS if output_format == "table" else (*_COLUMNS, "borrower_text")
    )


@outside.command(
    epilog="""\b
Examples:
  honka outside undo 3"""
)
@click.argument("number", type=int)
def undo(number: int) -> None:
    """Take back the verdict with this NUMBER, so that its author's one before it stands again."""
    from honka.api.outside import undo_outside_source

    confirm(undo_outside_source(number))


@outside.command(
    epilog="""\b
Examples:
  honka outside load 典拠一覧.xlsx --commentary 私注"""
)
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@_commentary
@_by
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook, or all.")
@click.option("--undo", is_flag=True, help="Take back what this table recorded.")
def load(**given: Any) -> None:
    """Record a table with the columns borrower and source, and perhaps source_text, verdict and note.

    A row whose source is a loaded poem gives that pair a verdict. Columns for the commentary and the reviewer
    win over the options. One bad row stops the whole load.
    """
    from honka.api.review import import_sources

    done = import_sources(**given)
    for problem in done.outdated:
        note(Message("cli.row_left_out", fault=problem))
    print(for_terminal(Message("outside.loaded", changed=done.changed, unchanged=done.unchanged)))
