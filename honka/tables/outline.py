"""A table's columns as a user sees them, so that they can say what each holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from honka.tables.header import EXTRA, IGNORE, KEEP, HeaderNames, fold
from honka.tables.input_file import InputFile
from honka.tables.layout import best_layout

_SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Column:
    number: int
    """From 1."""
    title: str
    """What a table's `headers` calls it."""
    cells: tuple[str, ...]
    """Its header, if the table has one, and its first values."""
    field: str
    """What its header says that it holds."""


@dataclass(frozen=True, slots=True)
class Outline:
    sheets: tuple[str, ...]
    columns: tuple[Column, ...]
    headed: bool
    """Whether a row was recognised as the header."""

    def fields(self, headers: Mapping[str, str]) -> list[str]:
        """What each column was taken to hold, by the `headers` of a table that has been read."""
        field_of: dict[str, list[str]] = {}
        for field, titles in headers.items():
            for title in {titles, *titles.split("+")}:
                field_of.setdefault(title, []).append(KEEP if field.startswith(EXTRA) else field)
        return [(field_of.get(column.title) or [IGNORE]).pop(0) for column in self.columns]

    def mapping(self, fields: Sequence[str], headed: bool) -> dict[str, str]:
        """For `read_table`. It finds the header by the names in this, so numbers are the last resort."""
        names = Counter(fold(column.cells[0]) for column in self.columns)
        found: dict[str, list[str]] = {}
        for column, field in zip(self.columns, fields, strict=True):
            name = fold(column.cells[0])
            by_name = headed and names[name] == 1 and name and "+" not in name and not name.isdigit()
            found.setdefault(field, []).append(name if by_name else str(column.number))
        return {field: "+".join(parts) for field, parts in found.items()}


def outline(source: InputFile, known: Mapping[str, Sequence[str]], sheet: str | None) -> Outline:
    """The columns of this sheet, or else of the one in which most headers are known."""
    layouts = {
        title: best_layout(grids, HeaderNames(known, {})) for title, grids in source.grids(None).items()
    }
    layouts = {title: layout for title, layout in layouts.items() if layout.top}
    if not layouts:
        return Outline((), (), False)
    layout = layouts.get(sheet or "") or max(layouts.values(), key=lambda each: len(each.columns))
    rows = [row.cells for row in layout.top[max(layout.header_at, 0) :]]
    field_at = {at: field for field, places in layout.columns.items() for at in places}
    columns = []
    for at in sorted(layout.filled):
        first, *below = ("".join(row[at : at + 1]) for row in rows)
        field = field_at.get(at, KEEP if layout.header and first else IGNORE)
        columns.append(Column(at + 1, layout.title(at), (first, *[*filter(None, below)][:_SAMPLES]), field))
    return Outline(tuple(layouts), tuple(columns), bool(layout.header))
