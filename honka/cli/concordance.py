"""`honka grep`."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING

import click

from honka.cli.output import console, format_option, in_option, print_rows
from honka.cli.saving import output_options, save_list
from honka.message import Message
from honka.progress import note
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.api.concordance import Concordance, WordGroup

_WIDEST_CONTEXT = 56
_GROUPS_NAMED = 8


@click.command(
    epilog="""\b
Examples:
  honka grep さくらばな
  honka grep "花*散る" --in kokin
  honka grep 秋の夕暮 --line 5 --format csv
  honka grep "ひと?ち" --poet 貫之
  honka grep まつ --word 待つ
  honka grep --lemma 散る --near 桜 --distance 3"""
)
@click.argument("pattern", nargs=-1, required=True)
@click.option("--line", type=int, help="Only where it starts in this line: 1 is the first, -1 the last.")
@in_option
@click.option("--poet", help="Only poems by this poet, under any name or title. Part of a name will do.")
@click.option(
    "--as-written", is_flag=True, help="Only where the text has the pattern's own kanji, old or new."
)
@click.option("--lemma", is_flag=True, help="Take it as one word, and find all its forms: 散る finds 散れ.")
@click.option("--near", metavar="PATTERN", help="Only where this stands near it. With --lemma, a word too.")
@click.option(
    "--distance", type=int, default=5, show_default=True, help="How many words away --near may be. 1 is next."
)
@click.option("--word", help="Only the places that are this word, as the groups name it.")
@click.option("--top", type=click.IntRange(min=1), help="Give only the first so many.")
@format_option
@output_options
def grep(
    pattern: tuple[str, ...],
    line: int | None,
    within: tuple[str, ...],
    poet: str | None,
    as_written: bool,
    lemma: bool,
    near: str | None,
    distance: int,
    word: str | None,
    top: int | None,
    output_format: str,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Find a phrase in any spelling, and show each place in its context.

    Kanji find their word however it is written. Kana and romaji find the sound, grouped by word.
    It looks in poems, their variants, haiku and prose.
    ? stands for one kana and * for any run.
    """
    from honka.api import concordance

    found = concordance.grep(
        " ".join(pattern),
        line=line,
        within=within,
        poet=poet,
        as_written=as_written,
        limit=top,
        lemma=lemma,
        near=near,
        distance=distance,
        word=word,
        grouped=output_format == "table",
    )
    if output:
        save_list(found, output, overwrite, asked=" ".join(pattern))
    elif output_format == "table":
        _show(found)
    else:
        print_rows(
            map(asdict, found), output_format, [field.name for field in fields(concordance.Occurrence)]
        )
    for message in found.notes:
        note(message)
    if not found.total:
        narrowed = line or within or poet or as_written or near or word
        note(Message("cli_notes.no_match_with_filters" if narrowed else "cli_notes.no_match"))
    elif len(found) < found.total:
        note(Message("cli_notes.some_places", count=len(found), total=found.total))
    elif output_format == "table":
        note(Message("cli_notes.all_places", total=found.total))
    if output_format == "table" and found.groups:
        _summarise(found.groups, all_counted=not word)


def _summarise(groups: Sequence["WordGroup"], *, all_counted: bool) -> None:
    count, tagged = sum(group.count for group in groups), sum(group.tagged for group in groups)
    if len(groups) > 1:
        named = [f"{_name(group.word, group.kana)} {group.count:,}" for group in groups[:_GROUPS_NAMED]]
        note(Message("cli_notes.by_word", groups=named + ["…"] * (len(groups) > _GROUPS_NAMED)))
    if all_counted:
        note(Message("words.basis", count=count, tagged=tagged, read=count - tagged))


def _name(word: str | None, kana: str | None) -> str:
    return printable(word if word == kana else f"{word}《{kana}》") if word else "variants"


def _show(found: "Concordance") -> None:
    """Keyword in context: the matches stand one under another."""
    from rich.cells import cell_len

    screen = console()
    id_width = max((cell_len(place.id) for place in found), default=0)
    room = max(10, min(_WIDEST_CONTEXT, (screen.width - id_width - 20) // 2))
    befores = [_clipped(_squeezed(place.before)[::-1], room)[::-1] for place in found]
    before_width = max(map(cell_len, befores), default=0)
    counts = {(group.word, group.kana): group.count for group in found.groups}
    heading = None
    for place, before in zip(found, befores, strict=True):
        if found.grouped and heading != (place.word, place.word_kana):
            click.echo("\n" * bool(heading), nl=False)
            heading = place.word, place.word_kana
            click.secho(f"{_name(*heading)} ({counts[heading]:,})", bold=True)
        match = _squeezed(place.match)
        if not screen.no_color:
            match = click.style(match, fg="red", bold=True)
        near = place.near_start is not None and f"[near: {place.text[place.near_start : place.near_end]}]"
        remarks = [place.poet, near or None, place.variant and f"[variant: {place.variant}]"]
        click.echo(
            f"{printable(place.id)}{' ' * (id_width - cell_len(place.id))} {place.line:>2}  "
            f"{' ' * (before_width - cell_len(before))}{before} "
            f"{match} "
            f"{_clipped(_squeezed(place.after), room)}  {_squeezed(' '.join(filter(None, remarks)))}".rstrip()
        )


def _squeezed(text: str) -> str:
    return " ".join(printable(text).split())


def _clipped(text: str, cells: int) -> str:
    return text if len(text) * 2 <= cells else text[: cells // 2 - 1] + "…"
