"""`honka search` and `honka borrowers`."""

from collections.abc import Callable
from functools import partial
from typing import IO, TYPE_CHECKING, Any

import click

from honka.cli.output import each, file_option, format_option, in_option, queries_from, top_option
from honka.cli.results import print_results

if TYPE_CHECKING:
    from honka.engine.results import SearchResult


def query_options(command: Callable[..., None]) -> Callable[..., None]:
    kana_option = click.option("--kana", help="Your own reading of the query, with spaces between its lines.")
    for decorate in (
        format_option,
        kana_option,
        in_option,
        top_option,
        file_option,
        click.argument("query", nargs=-1),
    ):
        command = decorate(command)
    return command


@click.command(
    epilog="""\b
Examples:
  honka search "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
  honka search 新古今134 --in kokin --top 3
  honka search --file poems.txt --format jsonl"""
)
@query_options
@click.option(
    "--method",
    default="honka",
    show_default=True,
    help="How to rank: honka, tfidf, bm25, or the paper's nearest, logistic, svm, lightgbm, mlp and blend.",
)
def search(**options: Any) -> None:
    """Find the likely honka of a poem. QUERY is its text, in any spelling, or its id."""
    from honka.api.search import search

    method = options.pop("method")
    _answer(partial(search, method=method), "probability" if method == "honka" else "score", **options)


@click.command(
    epilog="""\b
Examples:
  honka borrowers kokin:747
  honka borrowers "さむしろに衣かたしきこよひもや我を待つらむ宇治の橋姫" --in shinkokin"""
)
@query_options
def borrowers(**options: Any) -> None:
    """Find the later poems that take from this one. QUERY is its text or its id."""
    from honka.api.search import borrowers

    _answer(borrowers, "probability", **options)


def _answer(
    find: Callable[..., "SearchResult"],
    score_name: str,
    query: tuple[str, ...],
    file: IO[bytes] | None,
    output_format: str,
    **options: Any,
) -> None:
    if file and options["kana"]:
        raise click.UsageError(
            "--kana is the reading of one query. In a file, give readings as ruby: 九重《ここのへ》."
        )
    queries = queries_from(query, file)
    print_results(queries, each(partial(find, **options), queries), output_format, bool(file), score_name)
