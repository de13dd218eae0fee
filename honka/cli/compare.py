"""`honka compare`."""

from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from honka.cli.output import Row, console, format_option, print_answers, queries_from
from honka.cli.results import describe, marked
from honka.cli.saving import output_options, save_answers
from honka.cli.usage import CommandLineError
from honka.errors import HonkaError
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.engine.compare import Compared

_COLUMNS = (
    *("borrower", "source", "score", "relation", "relations", "shared", "reasons", "third_poem"),
    *("borrower_text", "source_text", "direction", "source_older"),
)


@click.command(
    epilog="""\b
Examples:
  honka compare shinkokin:420 kokin:689
  honka compare "九重のにほひなりせばさくらばな春知りそむるかひやあらまし" 古今49
  honka compare --file pairs.tsv --format jsonl"""
)
@click.argument("texts", nargs=-1, metavar="[BORROWER SOURCE]")
@click.option(
    "--file",
    type=click.File("rb"),
    help="Take two ids or texts a line, with a tab between, from this file, or - for standard input.",
)
@format_option
@output_options
def compare(
    texts: tuple[str, ...], file: IO[bytes] | None, output_format: str, output: Path | None, overwrite: bool
) -> None:
    """Say how two poems are related, and why. Each is a text or an id, and no scan is needed.

    The relation is honka (本歌取り), reversed, variant (異伝), exchange (贈答), similar (類歌) or none.
    The score is the probability of honka. It is the model's answer, whatever verdicts the pair has.
    """
    from honka.api.compare import compare_many
    from honka.reviewing.pair_files import pairs_in_lines

    if len(texts) != (0 if file else 2):
        raise CommandLineError("cli.pair_or_file")
    pairs = pairs_in_lines(queries_from((), file)) if file else [(texts[0], texts[1])]
    if not pairs:
        raise HonkaError("general.no_queries")
    queries = ["\t".join(pair) for pair in pairs]
    if output:
        save_answers(queries, compare_many(pairs), output, overwrite, from_file=bool(file))
        return
    print_answers(
        queries,
        compare_many(pairs),
        output_format,
        from_file=bool(file),
        as_object=lambda answer: answer.as_dict(),
        as_rows=_rows,
        as_asked=lambda query: dict(zip(("borrower", "source"), query.split("\t"), strict=True)),
        show=_show,
        columns=_COLUMNS,
    )


def _rows(answer: "Compared") -> list[Row]:
    shared = [answer.borrower.text[slice(*item.query)] for item in answer.evidence.shared]
    return [answer.as_dict() | {"shared": shared}]


def _show(answer: "Compared") -> None:
    from rich.table import Column, Table
    from rich.text import Text

    terminal = console()
    table = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for name, side, spans in (
        ("borrower", answer.borrower, [item.query for item in answer.evidence.shared]),
        ("source", answer.source, [item.source for item in answer.evidence.shared]),
    ):
        about = " ".join(filter(None, [side.id, side.poem.poet if side.poem else None]))
        table.add_row(name, marked(side.text, spans, terminal).append(printable(f"  {about}"), "dim"))
    likeliest_first = sorted(answer.assessment.relations.items(), key=lambda item: -item[1])
    table.add_row("relation", " · ".join(f"{name} {chance:.3f}" for name, chance in likeliest_first))
    lines = describe(answer.borrower.text, answer.evidence, answer.assessment)
    table.add_row("evidence", Text(printable("\n".join(lines))))
    terminal.print(table)
    terminal.print()
