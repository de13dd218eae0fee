"""`honka haiku`: checking and comparing haiku, and the kigo."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from honka.cli import haiku_models
from honka.cli.haiku_contest import contest
from honka.cli.haiku_output import CHECK_COLUMNS, check_row, show_check, show_entries
from honka.cli.output import (
    Row,
    file_option,
    format_option,
    in_option,
    print_answers,
    print_rows,
    queries_from,
    top_option,
)
from honka.cli.saving import output_options, save
from honka.cli.usage import CommandLineError
from honka.message import Message
from honka.progress import note
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.api.haiku import SimilarHaiku

reading_option = click.option(
    "--reading",
    "--kana",
    "reading",
    metavar="KANA",
    help="Count this reading and not honka's own. In a file, put it after a tab on the haiku's line.",
)


@click.group(
    commands=[
        haiku_models.generate,
        haiku_models.train,
        haiku_models.train_judge,
        haiku_models.report,
        contest,
    ],
    epilog="""\b
Examples:
  honka haiku check 古池や蛙飛び込む水の音
  honka haiku similar --file entries.txt --max-distance 5
  honka haiku generate --season autumn""",
)
def haiku() -> None:
    """Check, compare and write haiku. The first use loads the haiku corpus."""


@haiku.command(
    epilog="""\b
Examples:
  honka haiku check 古池や蛙飛び込む水の音
  honka haiku check 明日もまた同じ道ゆく秋の風 --reading "あすもまた おなじみちゆく あきのかぜ"
  honka haiku check --file entries.txt --format csv"""
)
@click.argument("text", nargs=-1)
@reading_option
@file_option
@format_option
def check(text: tuple[str, ...], reading: str | None, file: IO[bytes] | None, output_format: str) -> None:
    """Check the metre, words, kigo, kireji and originality of a haiku, and say why any check fails."""
    from honka.api.haiku import check_haiku_entries

    texts, readings = _entries(text, reading, file)
    print_answers(
        texts,
        check_haiku_entries(texts, readings),
        output_format,
        from_file=file is not None,
        as_object=lambda result: result.as_dict(),
        as_rows=lambda result: [{"query": result.text, **check_row(result)}],
        show=show_check,
        columns=["query", *CHECK_COLUMNS[1:]] if file else CHECK_COLUMNS,
    )


@haiku.command(
    epilog="""\b
Examples:
  honka haiku similar ふるいけやかわずとびこむみずのおと
  honka haiku similar --file entries.txt --max-distance 5 --format csv"""
)
@click.argument("text", nargs=-1)
@click.option("--max-distance", type=click.IntRange(min=0), help="List none further away. 5 is a near copy.")
@reading_option
@top_option
@in_option
@file_option
@format_option
def similar(
    text: tuple[str, ...],
    max_distance: int | None,
    reading: str | None,
    top: int,
    within: tuple[str, ...],
    file: IO[bytes] | None,
    output_format: str,
) -> None:
    """List the nearest haiku by edit distance, as written or by kana.

    The haiku in a file are also compared with each other.
    """
    from honka.api.haiku import similar_haiku_entries

    texts, readings = _entries(text, reading, file)
    print_answers(
        texts,
        similar_haiku_entries(texts, top, max_distance=max_distance, within=within, kana=readings),
        output_format,
        from_file=file is not None,
        as_object=asdict,
        as_rows=_similar_rows,
        show=_show_similar,
        columns=["query", "id", "text", "distance", "written_distance", "kana_distance", "poet"],
    )


@haiku.command(
    epilog="""\b
Examples:
  honka haiku kigo 時雨
  honka haiku kigo --season new-year --format csv"""
)
@click.argument("containing", default="")
@click.option("--season", help="spring, summer, autumn, winter or new-year, or the same in Japanese.")
@click.option("--category", help="A section of the saijiki, such as 天文.")
@format_option
@output_options
def kigo(
    containing: str,
    season: str | None,
    category: str | None,
    output_format: str,
    output: Path | None,
    overwrite: bool,
) -> None:
    """List the kigo that the checks know, or those that hold some kanji or kana."""
    from honka.api.haiku import list_kigo
    from honka.haiku.kigo_sheet import kigo_sheet

    found = list_kigo(containing, season, category)
    if not found:
        note(Message("cli_notes.no_kigo"))
    columns = ["word", "reading", "season", "category", "variants", "inflects", "source"]
    if output:
        save(kigo_sheet(found), output, overwrite)
    else:
        print_rows(map(asdict, found), output_format, columns)


@haiku.command(
    epilog="""\b
Examples:
  honka haiku saijiki 歳時記.xlsx --name club
  honka haiku saijiki --remove club"""
)
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--name", help="What to call it. Loading under the same name replaces it.  [default: the file's]"
)
@click.option("--remove", metavar="NAME", help="Remove the saijiki of this name.")
def saijiki(file: Path | None, name: str | None, remove: str | None) -> None:
    """Load your own kigo, which win over the built-in ones.

    FILE is a table with the columns word (季語) and season (季節), and if you like reading, category,
    variants and inflects. The season 雑 says that a word is no kigo.
    """
    from honka.api.haiku import load_saijiki, remove_saijiki

    if file and not remove:
        note(Message("cli_notes.kigo_loaded", count=load_saijiki(file, name)))
    elif remove and not file:
        note(Message("cli_notes.kigo_removed", count=remove_saijiki(remove)))
    else:
        raise CommandLineError("cli.file_or_remove")


def _entries(
    words: Sequence[str], reading: str | None, file: IO[bytes] | None
) -> tuple[list[str], list[str | None]]:
    from honka.haiku.scansion import split_reading

    if file is None:
        return queries_from(words, file), [reading]
    if reading is not None:
        raise CommandLineError("cli.haiku_readings_in_file")
    entries = [split_reading(line) for line in queries_from(words, file)]
    return [text for text, _ in entries], [kana for _, kana in entries]


def _similar_rows(answer: "SimilarHaiku") -> Iterator[Row]:
    for near in (*answer.results, *answer.similar_entries):
        yield {"query": answer.query, **asdict(near)}


def _show_similar(answer: "SimilarHaiku") -> None:
    click.secho(printable(answer.query), bold=True)
    if answer.results:
        print_rows(map(asdict, answer.results), "table")
    else:
        click.echo("  Nothing in the corpus is so near.")
    show_entries(answer.similar_entries)
    click.echo()
