"""`honka search` and `honka borrowers`."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import click

from honka.cli.output import file_option, format_option, in_option, queries_from, top_option
from honka.cli.results import print_results
from honka.cli.saving import output_options, save_answers
from honka.cli.usage import CommandLineError


def query_options(command: Callable[..., None]) -> Callable[..., None]:
    kana_option = click.option("--kana", help="Your own reading of the query, with spaces between its lines.")
    for decorate in (
        output_options,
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
  honka search 新古今・秋上・四二〇 --output honka.docx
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
    _answer(reverse=False, **options)


@click.command(
    epilog="""\b
Examples:
  honka borrowers kokin:747
  honka borrowers "さむしろに衣かたしきこよひもや我を待つらむ宇治の橋姫" --in shinkokin"""
)
@query_options
def borrowers(**options: Any) -> None:
    """Find the later poems that take from this one. QUERY is its text or its id."""
    _answer(reverse=True, **options)


def _answer(
    query: tuple[str, ...],
    file: IO[bytes] | None,
    kana: str | None,
    reverse: bool,
    output_format: str,
    output: Path | None,
    overwrite: bool,
    **options: Any,
) -> None:
    from honka.api import search as api

    if file and kana:
        raise CommandLineError("cli.kana_for_one_text")
    queries = queries_from(query, file)
    if file:
        answers = api.search_many(queries, reverse=reverse, **options)
    else:
        answers = iter([(api.borrowers if reverse else api.search)(queries[0], kana=kana, **options)])
    if output:
        save_answers(queries, answers, output, overwrite, from_file=bool(file))
        return
    score_name = "probability" if options.get("method", "honka").lower() == "honka" else "score"
    print_results(queries, answers, output_format, bool(file), score_name)
