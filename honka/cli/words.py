"""`honka words`."""

from collections.abc import Callable
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from honka.cli.output import format_option, in_option, print_rows
from honka.cli.saving import output_options, save_list
from honka.message import Message
from honka.progress import note

if TYPE_CHECKING:
    from honka.api.words import Statistics

F = TypeVar("F", bound=Callable[..., Any])


def _options(top: int | None) -> Callable[[F], F]:
    """Which texts and words to count, and how to print them."""
    options: list[Callable[[Any], Any]] = [
        in_option,
        click.option("--poet", help="Only poems by this poet, under any name or title."),
        click.option("--book", help="Only this section (春上, 恋), theme (love) or book."),
        click.option("--years", metavar="FROM-TO", help="Only poems made in these years, such as 1200-1249."),
        click.option(
            "--form",
            type=click.Choice(["waka", "haiku", "prose"], case_sensitive=False),
            help="The kind of text to count. By default waka, if there are any.",
        ),
        click.option("--pos", help="Only this part of speech, such as 動詞 or verb. Or all."),
        click.option(
            "--top", type=click.IntRange(min=1), default=top, show_default=True, help="How many rows."
        ),
        format_option,
        output_options,
    ]

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@click.group(
    epilog="""\b
Examples:
  honka words count 夕暮
  honka words collocates 梅
  honka words keywords --poet 西行"""
)
def words() -> None:
    """Count words, and find their collocates and a poet's keywords.

    The column tagged says how much of a count rests on a source's tags. The rest is honka's own reading.
    """


@words.command(
    epilog="""\b
Examples:
  honka words count 時鳥 --by period
  honka words count "音《ね》" --by poet --top 10
  honka words count 散る --by book --in kokin --format csv"""
)
@click.argument("word")
@click.option(
    "--by",
    type=click.Choice(["anthology", "poet", "book", "theme", "period"], case_sensitive=False),
    default="anthology",
    show_default=True,
    help="What to count it by. A period is half a century.",
)
@_options(None)
def count(word: str, **options: Any) -> None:
    """Count a word in all its forms and spellings."""
    from honka.api import words as api

    _print(partial(api.word_frequency, word), api.Frequency, **options)


@words.command(
    "list",
    epilog="""\b
Examples:
  honka words list --in kokin --book 恋
  honka words list --poet 式子内親王 --pos verb""",
)
@_options(50)
def list_words(**options: Any) -> None:
    """List the commonest words. Particles and auxiliaries need --pos."""
    from honka.api import words as api

    _print(api.word_list, api.WordCount, **options)


@words.command(
    epilog="""\b
Examples:
  honka words collocates 梅
  honka words collocates 袖 --span 2 --pos verb --in shinkokin"""
)
@click.argument("word")
@click.option("--span", type=int, default=5, show_default=True, help="How many words on either side.")
@_options(30)
def collocates(word: str, **options: Any) -> None:
    """List the words that stand near a word more often than chance has it."""
    from honka.api import words as api

    _print(partial(api.collocates, word), api.Collocate, **options)


@words.command(
    epilog="""\b
Examples:
  honka words keywords --in gyokuyo --in fuga --against jusandaishu
  honka words keywords --poet 定家 --against-poet 西行
  honka words keywords --in shinkokin --avoided"""
)
@click.option(
    "--against", multiple=True, metavar="CORPUS", help="Compare with this corpus only. May be repeated."
)
@click.option("--against-poet", metavar="POET", help="Compare with this poet only.")
@click.option("--avoided", is_flag=True, help="List the words that they use least by comparison.")
@_options(30)
def keywords(**options: Any) -> None:
    """List the words that set a poet, an anthology, a book or a period apart."""
    from honka.api import words as api

    _print(api.keywords, api.Keyword, **options)


@words.command(
    epilog="""\b
Examples:
  honka words show kokin:49"""
)
@click.argument("id", nargs=-1, required=True)
@format_option
def show(id: tuple[str, ...], output_format: str) -> None:
    """Show the words of a stored text, with their lemmas."""
    from honka.api import words as api

    rows = ({"position": at} | word._asdict() for at, word in enumerate(api.words(" ".join(id)), 1))
    print_rows(rows, output_format, ["position", "text", "kana", "lemma", "lemma_kana", "pos", "tagged"])


def _print(
    count: Callable[..., "Statistics[Any]"],
    row: type,
    output_format: str,
    output: Path | None,
    overwrite: bool,
    **options: Any,
) -> None:
    found = count(**options)
    digits = 1 if output_format == "table" else 4
    rows = (
        {name: round(v, digits) if isinstance(v, float) else v for name, v in asdict(each).items()}
        for each in found
    )
    if output:
        save_list(found, output, overwrite, of=row)
    elif found.rows or output_format != "table":
        print_rows(rows, output_format, [field.name for field in fields(row)])
    if found.words:
        named = [f"{word.lemma}《{word.kana}》 {word.pos} {word.count:,}" for word in found.words]
        note(Message("cli_notes.counted", form=found.form, words=named))
    for message in found.notes:
        note(message)
