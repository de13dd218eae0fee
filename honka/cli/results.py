"""Prints search results, with the shared words marked in both texts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from honka.cli.output import Row, console, one_line, print_answers
from honka.errors import HonkaError
from honka.progress import for_terminal, note
from honka.text.cells import cut_at, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from honka.engine.results import Assessment, Borrowing, Evidence, SearchResult, Shared
    from honka.text.reading import Span

_COLUMNS = (
    "query",
    "rank",
    "id",
    "score",
    "anthology",
    "poet",
    "text",
    "also_in",
    "shared",
    "relation",
    "reasons",
)
_CHAPTER, _LONG_TEXT, _AROUND = 600, 150, 20
COLOURS = ("red", "green", "blue", "magenta", "cyan", "yellow")
_RULES = {"old_poet": "old poet", "amount": "amount", "new_theme": "new theme"}


def print_results(
    queries: Sequence[str],
    answers: Iterable["SearchResult | HonkaError"],
    output_format: str,
    from_file: bool,
    score_name: str = "probability",
) -> None:
    print_answers(
        queries,
        _with_notes(answers),
        output_format,
        from_file=from_file,
        as_object=lambda answer: answer.as_dict(),
        as_rows=_rows,
        show=partial(_show, score_name=score_name),
        columns=_COLUMNS,
    )


def _with_notes(answers: Iterable["SearchResult | HonkaError"]) -> Iterator["SearchResult | HonkaError"]:
    said: set[str] = set()
    for answer in answers:
        yield answer
        if not isinstance(answer, HonkaError):
            for message in answer.notes:
                if message not in said:
                    note(message)
            said.update(answer.notes)


def _rows(answer: "SearchResult") -> Iterator[Row]:
    for rank, result in enumerate(answer.results, 1):
        shared = [result.text[slice(*item.source)] for item in result.shared]
        yield {**result.as_dict(), "query": answer.query, "rank": rank, "shared": shared}


def _show(answer: "SearchResult", score_name: str) -> None:
    from rich import box
    from rich.table import Column, Table

    terminal = console()
    known_as = f"  ({' = '.join([answer.poem.id, *answer.poem.also_in])})" if answer.poem else ""
    text, kana = answer.reading.text, " ".join(answer.reading.lines)
    if answer.quotations is not None and len(text) > _CHAPTER:
        text, kana = f"{text[:_LONG_TEXT]}…", f"{len(text):,} characters were read."
    terminal.print(printable(text + known_as), style="bold")
    terminal.print(kana, style="dim")
    if not answer.results:
        return
    table = Table(
        Column("#", justify="right", no_wrap=True),
        Column("" if answer.fragment else score_name, justify="right", no_wrap=True),
        Column("source", overflow="fold", min_width=max(len(result.id) for result in answer.results)),
        Column("poem" if answer.fragment else "poem, query and evidence", overflow="fold"),
        box=box.HORIZONTALS,
        show_lines=True,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for rank, result in enumerate(answer.results, 1):
        poem = result.poem
        about = [poem.id, poem.anthology, poem.poet, *(f"= {copy}" for copy in poem.also_in)]
        score = "" if answer.fragment else f"{result.score:.3f}"
        score += f"\n{result.relation}" if result.relation else ""
        comparison = _comparison(answer, result, terminal)
        table.add_row(str(rank), score, printable("\n".join(filter(None, about))), comparison)
    terminal.print(table)
    terminal.print()


def _comparison(answer: "SearchResult", result: "Borrowing", terminal: "Console") -> "Text":
    from rich.text import Text

    lines = [marked(*excerpt(result.text, [item.source for item in result.shared]), terminal)]
    if not answer.fragment:
        lines.append(marked(*excerpt(answer.reading.text, [item.query for item in result.shared]), terminal))
        reasons = describe(answer.reading.text, result.evidence, result.assessment)
        lines += [Text(printable(reason), "dim") for reason in reasons]
    return Text("\n").join(lines)


def excerpt(text: str, spans: list["Span"]) -> tuple[str, list["Span"]]:
    """Of a long passage or a chōka, only the words around the spans."""
    if len(text) <= _LONG_TEXT:
        return text, spans
    start = max(min((start for start, _ in spans), default=0) - _AROUND, 0)
    end = max((end for _, end in spans), default=0) + _AROUND
    before, after = "…" * (start > 0), "…" * (end < len(text))
    return before + text[start:end] + after, [
        (a - start + len(before), b - start + len(before)) for a, b in spans
    ]


def marked(text: str, spans: list["Span"], terminal: "Console") -> "Text":
    """Each span in a colour of its own, or in brackets where there is no colour."""
    from rich.text import Text

    coloured = terminal.color_system is not None and not terminal.no_color
    shown = Text()
    for words, index in cut_at(one_line(text), spans):
        if index is None:
            shown.append(words)
        else:
            shown.append(words if coloured else f"【{words}】", f"bold {COLOURS[index % len(COLOURS)]}")
    return shown


def reasons_for(assessment: "Assessment") -> str:
    return " ".join(map(for_terminal, assessment.explained))


def describe(text: str, evidence: "Evidence", assessment: "Assessment | None") -> list[str]:
    """Lines on the words that this text shares, and on the relation."""
    reasons = [" · ".join(f"{text[slice(*item.query)]}{_remarks(item)}" for item in evidence.shared)]
    if evidence.variant:
        reasons.append("The match is with a variant reading.")
    if assessment:
        reasons.append(reasons_for(assessment))
    elif evidence.possible_variant:
        reasons.append("A possible variant: the two may be one poem.")
    if evidence.teika:
        reasons.append(
            "Teika's rules: "
            + " · ".join(f"{name} ({getattr(evidence.teika, rule)})" for rule, name in _RULES.items())
        )
    return list(filter(None, reasons))


def _remarks(item: "Shared") -> str:
    remarks = [
        item.poems and f"{'≤' if item.poems == 2 else ''}{item.poems} poems",
        item.stock and "stock",
        item.moved and f"lines {item.source_line}/{item.query_line}",
        *(f"place {place}" for place in item.places),
        *(f"pun {pun}" for pun in item.puns),
        *(f"pun {pun} there" for pun in item.source_puns if pun not in item.puns),
    ]
    return f" ({', '.join(str(remark) for remark in remarks if remark)})" if any(remarks) else ""
