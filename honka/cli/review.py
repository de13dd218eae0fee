"""`honka review`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from honka.cli.output import format_option, print_for_excel, with_local_times
from honka.cli.pair_output import show_pairs
from honka.cli.pairs import kind_option, relation_option
from honka.cli.usage import CommandLineError
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import for_terminal, note

if TYPE_CHECKING:
    from honka.reviewing.outside import OutsideVerdict
    from honka.reviewing.verdicts import Verdict

_KEYS = {"h": "honka", "r": "related", "v": "variant", "e": "exchange", "x": "rejected", "u": "unsure"}
_AHEAD = 200
_HISTORY = (
    "number",
    "borrower",
    "source",
    "verdict",
    "reviewer",
    "note",
    "citation",
    "given_at",
    "undone_at",
)
_FILE = click.Path(path_type=Path, exists=True, dir_okay=False)


@click.command(
    epilog="""\b
Examples:
  honka review shinkokin:38 kokin:601 honka --by Sato --note "Takes the second line."
  honka review shinkokin:38 kokin:601 related --commentary 私注
  honka review --new                      # go through the latest scan's pairs
  honka review --relation variant         # go through the likely variants
  honka review --kind quotation           # go through the quotations in prose
  honka review --undo shinkokin:38 kokin:601
  honka review --known commentary.xlsx    # pairs that scholarship already has
  honka review --file filled-in.csv       # an export with its verdict column filled in"""
)
@click.argument("words", nargs=-1, metavar="[BORROWER SOURCE [VERDICT]]")
@click.option(
    "--by", "--name", "reviewer", metavar="NAME", help="Default: HONKA_REVIEWER, or your login name."
)
@click.option("--note", "remark", metavar="TEXT", help="Why you judge it so.")
@click.option("--commentary", metavar="NAME", help="Record it as this commentary's opinion, and not yours.")
@click.option("--new", is_flag=True, help="Go through only the pairs that the latest scan found first.")
@click.option("--corpus", multiple=True, metavar="CORPUS", help="Go through only pairs with a text in it.")
@relation_option
@kind_option
@click.option(
    "--undo", is_flag=True, help="Take back your verdict on the pair, your latest, or a --known file."
)
@click.option("--history", is_flag=True, help="List the pair's verdicts, or all, with those since replaced.")
@click.option("--file", type=_FILE, help="Record the verdicts in a table.")
@click.option("--known", type=_FILE, help="Import a table of pairs that are known to scholarship.")
@click.option("--sheet", metavar="NAME", help="The sheet of that workbook, or all.")
@click.option(
    "--skip-bad-rows", is_flag=True, help="Leave out rows whose poems are not loaded, or are faulty."
)
@format_option
def review(
    words: tuple[str, ...],
    reviewer: str | None,
    remark: str | None,
    commentary: str | None,
    new: bool,
    corpus: tuple[str, ...],
    relation: tuple[str, ...],
    kind: str | None,
    undo: bool,
    history: bool,
    file: Path | None,
    known: Path | None,
    sheet: str | None,
    skip_bad_rows: bool,
    output_format: str,
) -> None:
    """Judge a pair: honka (本歌), related (類歌), variant (異伝), exchange (贈答), rejected or unsure.

    With no pair, it shows the likeliest honkadori that have no verdict, or the pairs of another --relation,
    one by one, and asks. A verdict outlives rescans, new models and reloaded corpora, and counts for the
    copies of both poems. It replaces only your own earlier one. variant makes two poems copies of one, and
    any other verdict but unsure parts two copies.
    """
    from honka.api import review as api

    path = known or file
    if (history and (undo or path)) or (known and file) or (path and words):
        raise CommandLineError("cli.one_review_action")
    judges = len(words) == 3 and not (undo or history)
    if (remark and not judges) or (commentary and not (judges or (undo and words))):
        raise CommandLineError("cli.note_needs_verdict")
    if not path and len(words) not in ((0, 2) if undo or history else (0, 3)):
        raise CommandLineError("cli.pair_or_neither" if undo or history else "cli.pair_and_verdict")

    if path:
        done = api.import_verdicts(
            path, known=bool(known), reviewer=reviewer, sheet=sheet, skip_bad_rows=skip_bad_rows, undo=undo
        )
        for problem in (*done.problems, *done.outdated):
            note(Message("cli.row_left_out", fault=problem))
        summary = Message(
            "cli_notes.rows_taken_back" if undo else "cli_notes.rows_recorded",
            changed=done.changed,
            unchanged=done.unchanged,
        )
        print(for_terminal(summary))
    elif history:
        print_verdicts(api.verdicts(*words), output_format)
    elif words or undo:
        given = (
            api.undo_review(*words, reviewer=reviewer, commentary=commentary)
            if undo
            else api.review(*words, reviewer=reviewer, note=remark, commentary=commentary)
        )
        if output_format == "table":
            confirm(given)
        else:
            print_verdicts([given], output_format)
        if not undo and given.verdict == "honka" and (warning := api.dates_note(*words[:2])):
            note(warning)
    else:
        _go_through(reviewer, new=new, corpus=corpus, relation=relation, **({"kind": kind} if kind else {}))


def _go_through(reviewer: str | None, **selection: Any) -> None:
    from honka.api import review as api

    if unassessed := api.relations_note():
        note(unassessed)
    passed = 0
    while True:
        queue, left = api.review_queue(_AHEAD, offset=passed, **selection)
        if not queue:
            note(Message("cli_notes.nothing_to_review"))
            return
        note(Message("cli_notes.to_review", count=left - passed, keys=Message("cli_notes.review_keys")))
        answers: list[Verdict | None] = []
        while len(answers) < len(queue):
            pair = queue[len(answers)]
            show_pairs([pair])
            try:
                typed, _, remark = input("verdict> ").replace("　", " ").strip().partition(" ")
            except EOFError:
                return
            key = typed.lower()
            try:
                if key in ("q", "quit"):
                    return
                if key in ("z", "undo"):
                    if answers and (last := answers.pop()):
                        confirm(api.undo_review(number=last.number))
                elif key in ("s", "skip", ""):
                    answers.append(None)
                else:
                    ids = pair.borrower.id, pair.source.id
                    answers.append(api.review(*ids, _KEYS.get(key, key), reviewer=reviewer, note=remark))
            except HonkaError as error:
                note(error)
                note(Message("cli_notes.review_keys"))
        passed += answers.count(None)


def confirm(given: "Verdict | OutsideVerdict", *, numbered: bool = False) -> None:
    what = Message(
        "cli_notes.verdict",
        borrower=given.borrower,
        source=given.source,
        verdict=given.verdict,
        author=given.citation or given.reviewer,
    )
    if numbered and not given.undone_at:
        said = Message("cli_notes.recorded_as", number=given.number, what=what)
    else:
        said = Message("cli_notes.taken_back" if given.undone_at else "cli_notes.recorded", what=what)
    print(for_terminal(said))


def print_verdicts(verdicts: Sequence["Verdict | OutsideVerdict"], output_format: str) -> None:
    texts = () if output_format == "table" else ("borrower_text", "source_text")
    print_for_excel(map(with_local_times, verdicts), output_format, (*_HISTORY, *texts))
