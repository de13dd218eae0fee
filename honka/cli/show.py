"""`honka show`."""

from dataclasses import asdict
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from honka.cli.output import Row, file_option, format_option, one_line, print_answers, queries_from
from honka.cli.saving import output_options, save_answers
from honka.errors import each
from honka.text.cells import printable

if TYPE_CHECKING:
    from honka.browsing.details import PoemDetails
    from honka.reviewing.outside import OutsideSource
    from honka.schema.poem import Poem

_FACTS = ("poet", "book", "section", "theme", "headnote", "reply_to", "original", "translation")
_COLUMNS = (
    "id",
    "anthology",
    "text",
    "voiced",
    "voicing_inferred",
    "generated_kanji",
    "text_status",
    *_FACTS,
    "extra",
    "earliest",
    "latest",
    "dated_by",
    "citation",
)
_STATUS = {
    "mended": "Its source lacks words. They are supplied from the Shōhō edition.",
    "incomplete": "Its source lacks words, or has only part of it.",
}


@click.command(
    epilog="""\b
Examples:
  honka show gosen:753
  honka show 新古今・秋上・四二〇
  honka show --file ids.txt --format csv"""
)
@click.argument("poem", nargs=-1, metavar="ID")
@file_option
@format_option
@output_options
def show(
    poem: tuple[str, ...], file: IO[bytes] | None, output_format: str, output: Path | None, overwrite: bool
) -> None:
    """Show all that is known of a poem, with a voiced text for quoting."""
    from honka.api.browse import poem_details

    ids = queries_from(poem, file)
    if output:
        save_answers(ids, each(poem_details, ids), output, overwrite, from_file=bool(file))
        return
    print_answers(
        ids,
        each(poem_details, ids),
        output_format,
        from_file=file is not None,
        as_object=_as_object,
        as_rows=lambda found: [_as_object(found)],
        show=_show,
        columns=_COLUMNS,
    )


def _as_object(details: "PoemDetails") -> Row:
    poem = details.poem
    return {name: getattr(details if name == "generated_kanji" else poem, name) for name in _COLUMNS} | {
        "lines": poem.reading.lines,
        "replies": list(details.replies),
        "also_in": list(poem.also_in),
        "variants": [asdict(variant) for variant in details.variants],
        "outside_sources": [source.as_dict() for source in details.outside_sources],
    }


def _years(poem: "Poem") -> str | None:
    if poem.latest is None:
        return None
    start = "by " if poem.earliest is None else "" if poem.earliest == poem.latest else f"{poem.earliest} to "
    return f"{start}{poem.latest}  (from its {poem.dated_by})"


def _outside(source: "OutsideSource") -> str:
    opinions = "; ".join(f"{opinion.author}: {opinion.verdict}" for opinion in source.opinions)
    return "  ".join(filter(None, [source.source, source.text, f"({opinions})"]))


def _show(details: "PoemDetails") -> None:
    poem = details.poem
    inferred = "  (inferred)" * poem.voicing_inferred
    rows = [
        ("text", poem.text),
        ("citation", poem.citation),
        ("note", _STATUS.get(poem.text_status or "")),
        ("voiced", poem.voiced != poem.text and poem.voiced + inferred),
        ("kanji", details.generated_kanji and f"{details.generated_kanji}  (generated)"),
        ("reading", " / ".join(poem.reading.lines) + inferred),
        *((name.replace("_", " "), getattr(poem, name)) for name in _FACTS),
        ("made", _years(poem)),
        ("replies", " ".join(details.replies)),
        ("also in", " ".join(poem.also_in)),
        *(
            (
                "variant",
                "  ".join(filter(None, [f"line {each.line}" * bool(each.line), each.text, each.witness])),
            )
            for each in details.variants
        ),
        *(("source", _outside(source)) for source in details.outside_sources),
        *(("extra", f"{header}: {cell}") for header, cell in poem.extra.items()),
    ]
    click.secho(printable(f"{poem.id}  {poem.anthology}"), bold=True)
    for label, value in rows:
        if value:
            click.echo(f"  {label:12} {one_line(str(value))}")
    click.echo()
