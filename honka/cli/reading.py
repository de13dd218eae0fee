"""`honka read`."""

from typing import IO, TYPE_CHECKING

import click

from honka.cli.output import Row, file_option, format_option, print_answers, queries_from
from honka.cli.usage import CommandLineError
from honka.errors import each
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.text.reading import Form, Reading


@click.command(
    epilog="""\b
Examples:
  honka read "九重の匂なりせば櫻花春知初むる甲斐やあらまし"
  honka read "kokonoe no nioi nariseba sakurabana"
  honka read --form haiku "古池や蛙《かはづ》飛込む水の音"
  honka read --file poems.txt --format csv"""
)
@click.argument("text", nargs=-1)
@file_option
@click.option(
    "--form",
    type=click.Choice(["waka", "haiku", "prose"], case_sensitive=False),
    default="waka",
    show_default=True,
    help="The metre to fit. Prose has none, and is cut into clauses.",
)
@click.option("--kana", help="Your own reading of the text, with spaces between lines if you wish.")
@format_option
def read(
    text: tuple[str, ...], file: IO[bytes] | None, form: "Form", kana: str | None, output_format: str
) -> None:
    """Show the reading of a text in historical kana, and its lines.

    Ruby, and spaces or slashes between lines, win over any guess. An id shows the stored reading.
    """
    from honka.api import reading

    if kana is not None and file:
        raise CommandLineError("cli.kana_for_one_text")
    queries = queries_from(text, file)
    print_answers(
        queries,
        each(lambda query: reading.read(query, form, kana), queries),
        output_format,
        from_file=file is not None,
        as_object=_as_object,
        as_rows=lambda found: [_as_object(found)],
        show=_show,
        columns=["text", "kana", "lines"],
    )


def _as_object(reading: "Reading") -> Row:
    return {
        "text": reading.text,
        "kana": reading.kana,
        "lines": reading.lines,
        "key": reading.key,
        "line_spans": [reading.text_span(*span) for span in reading.line_spans],
        "words": [
            {
                "surface": word.surface,
                "kana": word.kana,
                "lemma": word.lemma,
                "pos": word.pos,
                "known": word.known,
            }
            for word in reading.words
        ],
    }


def _show(reading: "Reading") -> None:
    click.echo(printable(reading.text))
    click.echo(" / ".join(reading.lines))
