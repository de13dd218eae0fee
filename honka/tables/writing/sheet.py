"""A table to write, in no format yet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from honka.message import Coded, without_controls
from honka.text.reading import Span

Use = Literal["data", "print"]

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


class Marked(NamedTuple):
    """A text with some stretches in bold. They may overlap."""

    text: str
    spans: Sequence[Span]

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text cut up, each piece with whether it is bold."""
        bold = {place for start, end in self.spans for place in range(start, end)}
        start = 0
        for is_bold, run in groupby(range(len(self.text)), bold.__contains__):
            end = max(run) + 1
            yield self.text[start:end], is_bold
            start = end


Cell = str | Marked | int | float | None


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    width: int = 12
    """In Latin letters, of which a kana takes two. Word shares the page out in proportion."""
    only: Use | None = None
    """A page holds few columns, so one may be only for xlsx and CSV ("data"), or only for Word ("print")."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """Any text in it may be a `Message`, which is written in the reader's language."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    """What was asked, a legend and credits. They follow the table, except in CSV."""

    def prepared(self, use: Use, language: str) -> "Sheet":
        """With the columns for this use, its messages worded, and no character that XML forbids."""

        def text(value: str) -> str:
            worded = value.worded(language, "web") if isinstance(value, Coded) else value
            return _NOT_XML.sub("\ufffd", without_controls(worded.replace("\r", " ")))

        def cell(value: Cell) -> Cell:
            if isinstance(value, Marked):
                return value._replace(text=text(value.text))
            return text(value) if isinstance(value, str) else value

        kept = [at for at, column in enumerate(self.columns) if column.only in (None, use)]
        return Sheet(
            text(self.title),
            [replace(self.columns[at], heading=text(self.columns[at].heading)) for at in kept],
            [[cell(row[at]) for at in kept] for row in self.rows],
            [text(note) for note in self.notes],
        )
