"""`honka quotes`."""

from pathlib import Path
from typing import IO, Any

import click

from honka.cli.output import file_option, format_option, in_option, queries_from, top_option
from honka.cli.results import print_results
from honka.cli.saving import output_options, save_answers, save_list
from honka.cli.usage import CommandLineError


@click.command(
    epilog="""\b
Examples:
  honka quotes "命長さの、いとつらう思うたまへ知らるるに、松の思はむことだに、恥づかしう思うたまへはべれば"
  honka quotes --file chapter.txt --min-score 0.1
  honka quotes --corpus genji --in hachidaishu --format csv"""
)
@click.argument("text", nargs=-1)
@file_option
@click.option(
    "--corpus", metavar="NAME", help="Read this loaded prose corpus, and list the passages that quote."
)
@top_option
@in_option
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    help="Leave out weaker results.  [default: 0.1 with --corpus, otherwise none]",
)
@format_option
@output_options
def quotes(
    text: tuple[str, ...],
    file: IO[bytes] | None,
    corpus: str | None,
    output_format: str,
    output: Path | None,
    overwrite: bool,
    **options: Any,
) -> None:
    """Find the poems that prose quotes. TEXT is a passage or its id, and a file has one passage a line."""
    from honka.api.quotes import quotes_in, quotes_many

    if options["min_score"] is None:
        del options["min_score"]
    if corpus and (text or file):
        raise CommandLineError("cli.text_file_or_corpus")
    if corpus and output:
        save_list(quotes_in(corpus, **options), output, overwrite)
    elif output:
        passages = queries_from(text, file)
        save_answers(passages, quotes_many(passages, **options), output, overwrite, from_file=bool(file))
    elif corpus:
        found = list(quotes_in(corpus, **options))
        print_results([answer.query for answer in found], found, output_format, from_file=False)
    else:
        passages = queries_from(text, file)
        print_results(passages, quotes_many(passages, **options), output_format, from_file=bool(file))
