"""`honka similar`."""

from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from honka.cli.output import (
    file_option,
    format_option,
    in_option,
    print_answers,
    print_rows,
    queries_from,
    top_option,
)
from honka.cli.saving import output_options, save_answers
from honka.errors import each
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.api.similar import Neighbour

Answer = tuple[str, list["Neighbour"]]

_COLUMNS = ("rank", "score", "id", "anthology", "poet", "text", "also_in")


@click.command(
    epilog="""\b
Examples:
  honka similar "桜が散るのを見ると、心が落ち着かない"
  honka similar 古今49 --in shinkokin --top 20
  honka similar --file sentences.txt --format jsonl"""
)
@click.argument("query", nargs=-1)
@file_option
@top_option
@in_option
@format_option
@output_options
def similar(
    query: tuple[str, ...],
    file: IO[bytes] | None,
    top: int,
    within: tuple[str, ...],
    output_format: str,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Find the poems nearest in meaning to a poem, an id or a sentence of modern Japanese.

    It looks among all waka, or with --in among everything that those corpora hold.
    """
    from honka.api.similar import similar

    def with_query(text: str, nearest: list["Neighbour"]) -> object:
        from honka.exporting.poem_sheet import PoemRow

        return [PoemRow(one.poem, {"query": text, "nearness": round(one.score, 4)}) for one in nearest]

    def show(answer: Answer) -> None:
        if file:
            click.echo(f"\n{printable(answer[0])}")
        print_rows(_results(answer), "table", _COLUMNS)

    queries = queries_from(query, file)
    if output:
        answers = each(lambda text: with_query(text, similar(text, top, within)), queries)
        save_answers(queries, answers, output, overwrite, from_file=bool(file))
        return
    print_answers(
        queries,
        each(lambda text: (text, similar(text, top, within)), queries),
        output_format,
        from_file=file is not None,
        as_object=lambda answer: {"query": answer[0], "results": _results(answer)},
        as_rows=lambda answer: ({"query": answer[0], **result} for result in _results(answer)),
        show=show,
        columns=("query", *_COLUMNS),
    )


def _results(answer: Answer) -> list[dict[str, Any]]:
    return [
        {
            "rank": rank,
            "score": round(found.score, 4),
            "id": found.poem.id,
            "anthology": found.poem.anthology,
            "poet": found.poem.poet,
            "text": found.poem.text,
            "also_in": list(found.poem.also_in),
        }
        for rank, found in enumerate(answer[1], 1)
    ]
