"""`honka quotes`."""

from pathlib import Path
from typing import IO, Any

import click

from honka.cli.output import file_option, format_option, in_option, queries_from
from honka.cli.results import print_results
from honka.cli.saving import output_options, save_answers, save_list
from honka.cli.usage import CommandLineError
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note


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
@click.option(
    "--top",
    type=click.IntRange(min=1),
    help="How many results to give.  [default: every likely poem, and at least 10]",
)
@click.option(
    "--order",
    type=click.Choice(["text", "score"]),
    help="List each likely quotation as it comes in the text, or each poem by its score.  "
    "[default: text in a table without --top, otherwise score]",
)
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
    order: str | None,
    **options: Any,
) -> None:
    """Find the poems that prose quotes. TEXT is a passage or its id, and a file has one passage a line."""
    from honka.api.quotes import quotes_in, quotes_many

    if options["min_score"] is None:
        del options["min_score"]
    if corpus and (text or file):
        raise CommandLineError("cli.text_file_or_corpus")
    if not order and output_format == "table" and not output and not options["top"]:
        order = "text"

    def ordered(answer: Any) -> Any:
        return answer.in_text_order() if order == "text" and not isinstance(answer, HonkaError) else answer

    if corpus and output:
        save_list(map(ordered, quotes_in(corpus, **options)), output, overwrite)
    elif corpus:
        found = list(map(ordered, quotes_in(corpus, **options)))
        print_results([answer.query for answer in found], found, output_format, from_file=False)
        if not found:
            note(Message("cli_notes.no_quotations"))
    else:
        passages = queries_from(text, file)
        answers = map(ordered, quotes_many(passages, **options))
        if output:
            save_answers(passages, answers, output, overwrite, from_file=bool(file))
        else:
            print_results(passages, answers, output_format, from_file=bool(file))
