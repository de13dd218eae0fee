"""How a stored pair is shown, with the shared words marked in both texts."""

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

import click

from honka.cli.output import one_line
from honka.cli.results import COLOURS, excerpt, reasons_for
from honka.text.cells import cut_at

if TYPE_CHECKING:
    from honka.reviewing.pair import Pair

DIRECTIONS = {"forward": "may borrow from", "backward": "is older than", "unknown": "and"}
SIDES: tuple[Literal["borrower", "source"], ...] = ("borrower", "source")


def show_pairs(found: Iterable["Pair"]) -> None:
    for pair in found:
        score = "  -  " if pair.score is None else f"{pair.score:.3f}"
        verb = "may quote" if pair.kind == "quotation" else DIRECTIONS[pair.direction]
        if (
            pair.kind == "stock"
            or pair.relation not in (None, "honka")
            or pair.verdict in ("related", "rejected")
        ):
            verb = "and"
        model = pair.assessment
        remarks = [
            model
            and (model.relation != "honka" or verb != DIRECTIONS["forward"])
            and f"{'model: ' * bool(pair.verdict)}{model.relation} {model.relations[model.relation]:.2f}",
            pair.kind == "stock" and "stock phrases only",
            pair.kind == "borrowing" and pair.score and pair.direction == "unknown" and "order unknown",
            pair.disputed and "disputed",
            *(f"{each.verdict} by {each.author}" for each in pair.opinions),
            pair.known and f"known: {pair.citation}",
        ]
        heading = f"{score}  {pair.borrower.id} {verb} {pair.source.id}"
        tail = "".join(f"  [{remark}]" for remark in remarks if remark)
        click.echo(click.style(one_line(heading), bold=True) + one_line(tail))
        for side in SIDES:
            poem = getattr(pair, side)
            about = " ".join(filter(None, [poem.poet, *(f"= {copy}" for copy in poem.also_in)]))
            click.echo(f"       {marked_side(pair, side)}  {click.style(one_line(about), dim=True)}")
        if model:
            click.echo(click.style(one_line(f"       {reasons_for(model)}"), dim=True))
        for each in pair.opinions:
            if each.note:
                click.echo(one_line(f"       Note by {each.author}: {each.note}"))
        click.echo()


def marked_side(pair: "Pair", side: Literal["borrower", "source"]) -> str:
    """Shared words in colour, or in brackets where there is none."""

    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def shared(words: str, item: int) -> str:
        return click.style(words, COLOURS[item % len(COLOURS)], bold=True) if coloured else f"【{words}】"

    pieces = cut_at(*excerpt(one_line(getattr(pair, side).text), pair.spans(side)))
    return "".join(text if item is None else shared(text, item) for text, item in pieces)
