"""`honka pairs`."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from honka.cli.output import format_option, print_for_excel, print_rows
from honka.cli.pair_output import DIRECTIONS, SIDES, show_pairs
from honka.cli.saving import overwrite_option, save_list
from honka.cli.usage import CommandLineError
from honka.errors import HonkaError
from honka.files import check_target, whole_file
from honka.message import Message
from honka.progress import note
from honka.text.cells import plain

if TYPE_CHECKING:
    from honka.reviewing.pair import Pair

_LIMIT = 20
_OF_POEM = ("citation", "voiced", "book")
_COLUMNS = (
    *("borrower", "source", "score", "verdict", "reviewer", "note", "borrower_text", "source_text", "shared"),
    *("kind", "direction", "borrower_poet", "source_poet", "borrower_year", "source_year"),
    *("borrower_also_in", "source_also_in", "known", "citation", "new", "first_scan", "model"),
    *("disputed", "opinions", "verdict_number"),
    *("source_older", "borrower_earliest", "borrower_latest", "source_earliest", "source_latest"),
    *("relation", "relations", "reasons", "third_poem"),
    "weight",
    *(f"{side}_{name}" for name in _OF_POEM for side in ("borrower", "source")),
)
_FILE_FORMATS = {".csv": "csv", ".jsonl": "jsonl"}
kind_option = click.option(
    "--kind",
    type=click.Choice(["borrowing", "stock", "quotation"], case_sensitive=False),
    help="By default, pairs of poems. Quotations in prose are listed only on request.",
)
relation_option = click.option(
    "--relation",
    multiple=True,
    metavar="R",
    help="honka, reversed, variant (異伝), exchange (贈答), similar (類歌), none or all. May be repeated.",
)


@click.command(
    epilog="""\b
Examples:
  honka pairs --new
  honka pairs --borrowers shinkokin --in kokin --min-score 0.5 --all
  honka pairs --poet 定家 --verdict none
  honka pairs --borrower-book 秋 --source-book 恋 --direction forward
  honka pairs --relation variant --relation 類歌
  honka pairs --kind quotation --corpus genji
  honka pairs --verdict honka --output confirmed.docx
  honka pairs --borrowers shinkokin --in ise --counted --output cell.xlsx"""
)
@click.option(
    "--new", is_flag=True, help="Only those that the latest scan found first, and that are not known."
)
@click.option("--scan", type=int, metavar="N", help="Only those that scan N found first.")
@click.option("--corpus", multiple=True, metavar="CORPUS", help="Either text is in this corpus.")
@click.option("--borrowers", multiple=True, metavar="CORPUS", help="The borrower is in this corpus.")
@click.option("--in", "within", multiple=True, metavar="CORPUS", help="The source is in this corpus.")
@click.option("--poem", metavar="ID", help="Either text is this one.")
@click.option("--poet", metavar="NAME", help="Either poet, by any name or title, or part of a name.")
@click.option("--borrower-poet", metavar="NAME", help="The same for the borrowing poet.")
@click.option("--source-poet", metavar="NAME", help="The same for the source's poet.")
@click.option(
    "--book", metavar="BOOK", help="Either text is in this section (春上, 恋), theme (love) or book."
)
@click.option("--borrower-book", metavar="BOOK", help="The same for the borrower.")
@click.option("--source-book", metavar="BOOK", help="The same for the source.")
@relation_option
@click.option(
    "--direction",
    type=click.Choice(list(DIRECTIONS), case_sensitive=False),
    help="Dates show the source to be the older (forward), the later (backward), or neither.",
)
@click.option("--min-score", type=float, help="The least probability of honkadori.")
@click.option("--max-score", type=float, help="The highest.")
@click.option("--verdict", multiple=True, help="A verdict that any reviewer holds, or none. May be repeated.")
@click.option(
    "--by", "reviewer", metavar="NAME", help="Heed only the opinions of this reviewer or commentary."
)
@click.option(
    "--disputed/--undisputed", default=None, help="Only those on which opinions differ, or the others."
)
@kind_option
@click.option("--known/--unknown", default=None, help="Only those imported as known, or only the others.")
@click.option(
    "--counted",
    is_flag=True,
    help="As the map counts them, so that --borrowers and --in give the pairs that add up to one cell.",
)
@click.option("--limit", "--top", type=click.IntRange(min=1), help=f"How many to list.  [default: {_LIMIT}]")
@click.option("--all", "everything", is_flag=True, help="No limit.")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write them all to a .xlsx, .docx, .csv or .jsonl file.",
)
@overwrite_option
@format_option
def pairs(
    limit: int | None,
    everything: bool,
    output: Path | None,
    overwrite: bool,
    output_format: str,
    **selection: Any,
) -> None:
    """List or export the honkadori that scans have found and the pairs that have a verdict, likeliest first.

    --relation lists variants, replies and similar poems. A verdict's relation overrules the model's.
    """
    from honka.api import review as api
    from honka.api.outside import beside_pairs, count_outside_sources, outside_sources
    from honka.api.poets import poet_filter_note
    from honka.reviewing.pair import Pair

    if limit and everything:
        raise CommandLineError("cli.limit_or_all")
    if output:
        check_target(output, overwrite)
    limit = limit or (None if everything or output else _LIMIT)
    # One more than is shown tells whether there are others, without counting them all.
    found = api.iter_pairs(limit=limit and limit + 1, **selection)
    first = list(islice(found, 1))
    shown = islice(chain(first, found), limit)
    is_table = output is not None and output.suffix.lower() in (".xlsx", ".docx")
    outside = outside_sources(**beside_pairs(selection)) if is_table and not limit else []
    if output and is_table:
        save_list(
            [shown, outside],
            output,
            overwrite,
            weighted=selection["counted"],
            asked=_asked(selection),
            of=Pair,
        )
    elif output:
        file_format = _file_format(output, output_format)
        with _printing_to(output, overwrite):
            _print_pairs(shown, file_format)
        note(Message("cli_notes.wrote", path=output))
    else:
        _print_pairs(shown, output_format)
    more = list(found)
    if not outside and (count := count_outside_sources(**beside_pairs(selection))):
        note(Message("cli_notes.outside_sources", count=count))
    if unrecorded := poet_filter_note(**selection):
        note(unrecorded)
    if selection["kind"] != "quotation" and (unassessed := api.relations_note()):
        note(unassessed)
    if more:
        note(Message("cli_notes.first_pairs", count=limit))
    elif not first:
        others = not selection["relation"] and api.count_pairs(**selection | {"relation": "all"})
        note(Message("cli_notes.other_relations", count=others) if others else Message("cli_notes.no_pairs"))


def _asked(selection: dict[str, Any]) -> str:
    """The filters that were given. --unknown and --undisputed are False, and so is a flag left out."""
    given = {name: value for name, value in selection.items() if value or name not in ("new", "counted")}
    return ", ".join(f"{name}={plain(value)}" for name, value in given.items() if value not in (None, ()))


def _print_pairs(found: Iterable["Pair"], output_format: str) -> None:
    if output_format == "table":
        show_pairs(found)
    elif output_format == "jsonl":
        print_rows((pair.as_dict() for pair in found), output_format)
    else:
        rows = (
            pair.as_dict()
            | {"shared": [pair.borrower.text[slice(*item.query)] for item in pair.evidence.shared]}
            | {"opinions": "; ".join(f"{each.author}: {each.verdict}" for each in pair.opinions)}
            | {f"{side}_{name}": getattr(getattr(pair, side), name) for side in SIDES for name in _OF_POEM}
            for pair in found
        )
        print_for_excel(rows, output_format, _COLUMNS)


def _file_format(path: Path, chosen: str) -> str:
    suffix = path.suffix.lower()
    if suffix in (".xls", ".doc") or (chosen == "table" and suffix not in _FILE_FORMATS):
        raise HonkaError("cli.pairs_suffix", file=path.name)
    return _FILE_FORMATS[suffix] if chosen == "table" else chosen


@contextmanager
def _printing_to(path: Path, overwrite: bool) -> Iterator[None]:
    with whole_file(path, overwrite) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        try:
            with redirect_stdout(text):
                yield
        finally:
            text.detach()
