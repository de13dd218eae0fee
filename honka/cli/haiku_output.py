"""How a checked haiku is printed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from honka.cli.output import Row
from honka.progress import for_terminal
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.haiku.check import HaikuCheck
    from honka.haiku.neighbours import NearHaiku

CHECK_COLUMNS = (
    "text",
    "ok",
    "lines",
    "morae",
    "kigo",
    "season",
    "kireji",
    "failed",
    "reasons",
    "nearest",
    "distance",
    "similar_entries",
    "headwords",
    "style",
    "notes",
)


def check_row(result: "HaikuCheck") -> Row:
    return result.as_dict() | {
        "failed": list(result.reasons),
        "reasons": [*map(for_terminal, result.reasons.values())],
        "notes": [*map(for_terminal, result.notes)],
        "nearest": result.nearest and result.nearest.id,
        "distance": result.nearest and result.nearest.distance,
        "similar_entries": [entry.id for entry in result.similar_entries],
    }


def show_check(result: "HaikuCheck") -> None:
    passed = {
        "morae": "5-7-5",
        "one_kigo": "".join(result.named_kigo),
        "kireji": "".join(result.kireji) or "none",
    }
    click.secho(printable(result.text), bold=True)
    click.echo(f"  {' / '.join(result.lines)}")
    for name, ok in result.checks.items():
        mark = click.style("pass", fg="green") if ok else click.style("FAIL", fg="red")
        remark = for_terminal(result.reasons.get(name, "")) or passed.get(name)
        click.echo(f"  {mark}  {name:12} {printable(remark)}".rstrip())
    click.echo(f"  Season: {result.season or 'none'}." + f" Language: {result.style}." * bool(result.style))
    for remark in result.notes:
        click.echo(f"  {printable(for_terminal(remark))}")
    if result.nearest and result.nearest.poet:
        click.echo(printable(f"  {result.nearest.id} is by {result.nearest.poet}."))
    show_entries(result.similar_entries)
    click.echo()


def show_entries(entries: Sequence["NearHaiku"]) -> None:
    for entry in entries:
        click.echo(printable(f"  Close to {entry.id} {entry.text}, at distance {entry.distance}."))
