"""Finding a table's header, which may stand below a title or be missing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from honka.errors import HonkaError
from honka.message import Message, Place
from honka.tables import limits
from honka.tables.grid import Grid, GridRow
from honka.tables.header import EXTRA, IGNORE, HeaderNames
from honka.text.cells import from_spreadsheet_cell

_HEADER_WITHIN = 30
_LONE_HEADER_WITHIN = 5
_LONGEST_HEADER = 200
_PADDING = " \t\n\r\u3000\xa0\ufeff\u200b"


class NoHeaderError(HonkaError):
    """No row names the columns that are needed."""


class AmbiguousColumnError(HonkaError):
    """Two columns could hold one field."""


@dataclass
class TableLayout:
    grid: Grid
    """Its rows go on where `top` ends."""
    top: list[GridRow]
    header_at: int = -1
    columns: dict[str, list[int]] = field(default_factory=dict)
    ignored: list[int] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        return self.top[self.header_at].cells if self.header_at >= 0 else []

    @cached_property
    def filled(self) -> set[int]:
        rows = self.top[max(self.header_at, 0) :]
        return {column for row in rows for column, cell in enumerate(row.cells) if cell}

    @property
    def lone_column(self) -> int | None:
        return min(self.filled) if len(self.filled) == 1 and not self.grid.keyed else None

    def place(self, line: int) -> Place:
        return Place(self.grid.name, line, self.grid.unit)

    def check_columns(
        self, header_names: HeaderNames, required: Sequence[str], headerless: str | None
    ) -> None:
        """Make sure that each field has its column, and only one."""
        if not self.columns and headerless and self.lone_column is not None:
            self.columns = {headerless: [self.lone_column]}
        row = self.top[max(self.header_at, 0)]
        place = self.place(row.line)
        if row.fault and not self.columns:
            raise NoHeaderError("general.at", place=place, fault=row.fault)
        found = [cell[:20] for cell in row.cells[:20] if cell]
        for name, header in header_names.mapping.items():
            if not self.filled.issuperset(self.columns.get(name, [-1])):
                raise HonkaError("table.no_such_column", place=place, header=header, found=found)
        missing = [name for name in required if name not in self.columns]
        if missing or not self.columns:
            name = missing[0] if missing else headerless or Message("table.any_known_column")
            raise NoHeaderError("table.missing_column", place=place, found=found, field=name)
        for name, (first, *others) in self.columns.items():
            if others and name not in header_names.mapping:
                raise AmbiguousColumnError(
                    "table.ambiguous_columns",
                    place=place,
                    first=first + 1,
                    first_header=row.cells[first],
                    second=others[0] + 1,
                    second_header=row.cells[others[0]],
                    field=name,
                )

    def headers(self) -> dict[str, str]:
        in_order = sorted(self.columns.items(), key=lambda item: item[1])
        return {name: "+".join(map(self.title, columns)) for name, columns in in_order}

    def unknown(self) -> dict[str, str]:
        """The columns that were neither recognised nor ruled out, each with its first value."""
        rows = self.top[self.header_at + 1 :]
        return {
            self.title(at): next((row.cells[at] for row in rows if any(row.cells[at : at + 1])), "")
            for at in self._unclaimed()
        }

    def _unclaimed(self) -> list[int]:
        return sorted(self.filled.difference(self.ignored, *self.columns.values()))

    def keep_unknown(self) -> None:
        """Make a field of each column that has a header and nothing to claim it. Twins are numbered."""
        for at in self._unclaimed():
            if header := from_spreadsheet_cell("".join(self.header[at : at + 1])).removeprefix(EXTRA):
                name = EXTRA + " ".join(header[:_LONGEST_HEADER].split())
                self.columns[f"{name} ({at + 1})" if name in self.columns else name] = [at]

    def notes(self) -> Iterator[str]:
        if unknown := list(self.unknown()):
            yield Message("table.unused_columns", headers=unknown[:30])
        if self.header_at > 0:
            place = Place("", self.top[self.header_at].line, self.grid.unit)
            yield Message("table.rows_above_header", place=place)

    def title(self, column: int) -> str:
        return "".join(self.header[column : column + 1])[:40] or f"column {column + 1}"


def best_layout(grids: Iterable[Grid], header_names: HeaderNames) -> TableLayout:
    """Of the ways to split a file into cells, the first in which most fields are found."""
    layouts = [_find_header(grid, header_names) for grid in grids]
    return max(layouts, key=lambda each: sum(map(each.filled.issuperset, each.columns.values())))


def _find_header(grid: Grid, header_names: HeaderNames) -> TableLayout:
    """The header is the row near the top that names the most fields."""
    rows = _cleaned_rows(grid)
    layout = TableLayout(replace(grid, rows=rows), list(islice(rows, _HEADER_WITHIN)))
    for at, row in enumerate(layout.top[:1] if grid.keyed else layout.top):
        found = header_names.match(row.cells)
        needed = 1 if at < _LONE_HEADER_WITHIN else 2
        # A title such as 和歌 or 作者,某 may name a field too, but the header then differs from it.
        differs = found.keys() != layout.columns.keys() or _width(row.cells) > _width(layout.header)
        is_better = len(found) > len(layout.columns) or (len(found) == len(layout.columns) == 1 and differs)
        if (len(found) >= needed and is_better) or grid.keyed:
            layout.header_at, layout.columns = at, found
    mapped = header_names.mapped(layout.header)
    taken = {column for columns in mapped.values() for column in columns}
    layout.ignored = mapped.pop(IGNORE)
    layout.columns = {
        name: columns
        for name, columns in layout.columns.items()
        if name not in header_names.mapping and taken.isdisjoint(columns)
    } | mapped
    return layout


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _cleaned_rows(grid: Grid) -> Iterator[GridRow]:
    for count, (line, cells, fault) in enumerate(grid.rows):
        if count > limits.ROWS:
            raise HonkaError("table.too_many_rows", file=grid.name, limit=limits.ROWS)
        if any(cells[limits.COLUMNS :]):
            yield GridRow(line, [], Message("table.too_many_columns", limit=limits.COLUMNS))
            continue
        cells = [cell.strip(_PADDING) for cell in cells[: limits.COLUMNS]]
        if fault or any(cell.strip("-:=") for cell in cells):  # A rule is no row.
            yield GridRow(line, cells, fault)
