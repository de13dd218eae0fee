"""Plain text: a poem on each line, or over several, perhaps after its number and before its poet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean

from honka.errors import HonkaError
from honka.ingest.formats.document import Document
from honka.ingest.formats.length import TYPICAL, guess_morae, has_length_of, is_short_for
from honka.ingest.formats.plain_line import (
    LINES,
    NAME,
    PlainLine,
    split_off_numbers,
    split_off_poet_and_kana,
    with_tabs,
)
from honka.ingest.formats.renga import read_renga
from honka.ingest.formats.values import shortened
from honka.ingest.record import Record
from honka.message import Message, Place
from honka.text.reading import Form

_SHORTEST: dict[Form, float] = {"waka": 11.5, "haiku": 6}
"""Morae. Half a tanka is a poem, and so is a haiku in free verse."""
_SHORTEST_AMONG_TANKA = 21
"""Where most lines are whole tanka, a shorter one is a headnote."""
_TITLE_LINES = 3


def read_plain(text: str, form: Form | None, name: str) -> Document:
    return read_lines(
        [PlainLine(line.strip(), Place(name, at)) for at, line in enumerate(text.split("\n"), 1)], form
    )


def read_lines(lines: list[PlainLine], form: Form | None) -> Document:
    document = Document()
    if form == "prose":
        document.records = list(_passages(lines))
        return document
    assumed_form = form or "waka"
    poems: list[PlainLine] = []
    lines = list(split_off_numbers(with_tabs(lines), document))
    if read_renga(lines, form, document):
        return document
    for filled, block in groupby(lines, lambda line: bool(line.text)):
        if filled:
            poems += _joined([split_off_poet_and_kana(line, assumed_form) for line in block], assumed_form)
    titles = _count_titles(poems, assumed_form)
    if titles:
        document.notes.append(
            Message("ingest.titles_left_out", titles=(shortened(line.text) for line in poems[:titles]))
        )
    del poems[:titles]
    if form is None:
        refuse_haiku_as_waka(poems)
    among_tanka = assumed_form == "waka" and _mostly_whole(poems, assumed_form)
    shortest = _SHORTEST_AMONG_TANKA if among_tanka else _SHORTEST[assumed_form]
    for line in poems:
        if "\t" in line.text:
            document.faults.append(Message("row.unclear_columns", place=line.place))
        elif line.morae < shortest:
            document.faults.append(
                Message("row.too_short", place=line.place, text=shortened(line.text), form=assumed_form)
            )
        else:
            record = Record(line.text, line.number, assumed_form, line.kana, poet=line.poet, place=line.place)
            document.records.append(record)
    return document


def refuse_haiku_as_waka(poems: Sequence[PlainLine | Record]) -> None:
    """Where nothing says what the texts are, many short ones may be haiku or halves of waka."""
    sample = [guess_morae((poem.text or "")[:500]) for poem in poems[:: max(1, len(poems) // 200)]]
    if len(sample) > 2 and sum(has_length_of("haiku", morae) for morae in sample) >= 0.75 * len(sample):
        raise HonkaError("ingest.looks_like_haiku", place=poems[0].place)


def _mostly_whole(poems: Sequence[PlainLine], form: Form) -> bool:
    return 2 * sum(has_length_of(form, line.morae) for line in poems) > len(poems)


def _count_titles(poems: list[PlainLine], form: Form) -> int:
    """How many short lines stand above the first poem."""
    for count, line in enumerate(poems[: _TITLE_LINES + 1]):
        is_poem = line.morae >= _SHORTEST[form] and (
            not is_short_for(form, line.morae) or not _mostly_whole(poems, form)
        )
        if is_poem or line.number:
            return count
    return 0


def _joined(block: list[PlainLine], form: Form) -> Iterator[PlainLine]:
    """The poems in a block of lines: a long line is one, and short ones make one together."""
    for short, group in groupby(block, lambda line: is_short_for(form, line.morae)):
        run = list(group)
        starts = [at for at, line in enumerate(run) if line.number or not at]
        for start, end in zip(starts, [*starts[1:], len(run)], strict=True):
            yield from _in_groups(run[start:end], form) if short else run[start:end]


def _in_groups(run: list[PlainLine], form: Form) -> list[PlainLine]:
    if len(run) > 2 and re.fullmatch(NAME, run[-1].text) and len(run) - 1 in LINES[form][:2]:
        [*poems, last] = _in_groups(run[:-1], form)
        if not poems and last.morae >= TYPICAL[form] - 3:
            return [replace(last, poet=run[-1].text)]
    for size in (len(run), *LINES[form]):
        if not 2 <= size <= 6 or len(run) % size:
            continue
        groups = [run[at : at + size] for at in range(0, len(run), size)]
        lengths = [sum(line.morae for line in group) for group in groups]
        # Two haiku are about as long as one tanka, whose first half is the longer.
        if size == 2 and fmean(lengths) > 32 and fmean(a.morae - b.morae for a, b in groups) < 1.5:
            continue
        if all(has_length_of(form, length) for length in lengths):
            return [
                PlainLine(
                    " ".join(line.text for line in group),
                    group[0].place,
                    group[0].number,
                    group[-1].poet,
                    None,
                    length,
                )
                for group, length in zip(groups, lengths, strict=True)
            ]
    return run


def _passages(lines: list[PlainLine]) -> Iterator[Record]:
    """A paragraph on each line, unless the lines were wrapped at one width."""
    widths = [len(line.text) for line in lines if line.text]
    widest = max(widths, default=0)
    is_wrapped = (
        len(widths) > 3 and widest >= 15 and 2 * sum(width >= widest - 1 for width in widths) > len(widths)
    )
    paragraph: list[PlainLine] = []
    for line in [*lines, PlainLine("", "")]:
        paragraph += [line] if line.text else []
        if paragraph and not (is_wrapped and len(line.text) >= widest - 1):
            yield Record("".join(each.text for each in paragraph), form="prose", place=paragraph[0].place)
            paragraph = []
