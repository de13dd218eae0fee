"""Any table (CSV, TSV, a workbook, JSON or JSON Lines) as rows of named fields with their line numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from honka.errors import HonkaError
from honka.ingest.formats import limits
from honka.ingest.formats.grid import Grid, GridRow
from honka.ingest.formats.header import Vocabulary
from honka.ingest.formats.source import Source
from honka.text.cells import from_spreadsheet_cell

_HEADER_WITHIN = 30
_LONE_HEADER_WITHIN = 5
_PADDING = " \t\n\r\u3000\xa0\ufeff\u200b"


class NoHeaderError(HonkaError):
    """No row names the columns that are needed."""


@dataclass(frozen=True, slots=True)
class Row:
    cells: dict[str, str]
    line: int
    place: str
    fault: str | None = None

    def get(self, name: str) -> str | None:
        return self.cells.get(name)


@dataclass(slots=True)
class Table:
    """Can be read once. Iterating stops at a malformed row, whereas `rows` gives it with its fault."""

    rows: Iterator[Row]
    headers: dict[str, str]
    """For each field that was found, its header as written."""
    notes: list[str] = field(default_factory=list)
    """What was left out."""

    def __iter__(self) -> Iterator[Row]:
        for row in self.rows:
            if row.fault:
                raise HonkaError(f"{row.place}: {row.fault}")
            yield row


@dataclass(slots=True)
class _Layout:
    """A grid, and where its header seems to be."""

    grid: Grid
    top: list[GridRow]
    header_at: int = -1
    columns: dict[str, list[int]] = field(default_factory=dict)

    @property
    def header(self) -> list[str]:
        return self.top[self.header_at].cells if self.header_at >= 0 else []


def read_table(
    path: Path | str | Source,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str] = (),
    headerless: str | None = None,
    mapping: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read the fields in `columns`, each under its own name or one of the synonyms listed for it.

    `mapping` gives a field another header, or a column number. `headerless` is the field of a lone column.
    """
    source = path if isinstance(path, Source) else Source.open(Path(path), encoding)
    vocabulary = Vocabulary(columns, mapping or {})
    parts = {
        title: max((_find_header(grid, vocabulary) for grid in grids), key=lambda each: len(each.columns))
        for title, grids in source.grids(sheet).items()
    }
    parts = {title: part for title, part in parts.items() if part.top}
    if not parts:
        raise HonkaError(f"{source.name} is empty. Give a file with a header and rows.")
    chosen = _choose(parts, required, headerless)
    if len(chosen) > 1 and sheet != "all":
        raise HonkaError(
            f"{source.name} has several tables: {', '.join(chosen)}. Pick one with --sheet NAME, or use --sheet all."
        )
    table = Table(chain.from_iterable(map(_rows, chosen.values())), {})
    for layout in chosen.values():
        _settle(layout, vocabulary, required, headerless)
        _describe(layout, table)
    if unread := [title for title in parts if title and title not in chosen]:
        table.notes.append(f"Not read, for want of a header: {', '.join(unread[:20])}.")
    return table


def _find_header(grid: Grid, vocabulary: Vocabulary) -> _Layout:
    """The header is the row near the top that names the most fields."""
    rows = _tidy(grid)
    layout = _Layout(Grid(grid.name, rows, grid.unit, grid.keyed), list(islice(rows, _HEADER_WITHIN)))
    for at, row in enumerate(layout.top[:1] if grid.keyed else layout.top):
        found = vocabulary.match(row.cells)
        needed = 1 if at < _LONE_HEADER_WITHIN else 2
        if (len(found) >= needed and len(found) > len(layout.columns)) or grid.keyed:
            layout.header_at, layout.columns = at, found
    if positions := vocabulary.positions(layout.header):
        kept = {name: at for name, at in layout.columns.items() if at not in positions.values()}
        layout.columns = kept | positions
    return layout


def _tidy(grid: Grid) -> Iterator[GridRow]:
    for count, (line, cells, fault) in enumerate(grid.rows):
        if count > limits.ROWS:
            raise HonkaError(f"{grid.name} is over the limit of {limits.ROWS:,} rows. Split it.")
        cells = [cell.strip(_PADDING) for cell in cells]
        if fault or any(cells):
            yield GridRow(line, cells, fault)


def _choose(parts: dict[str, _Layout], required: Sequence[str], headerless: str | None) -> dict[str, _Layout]:
    """Of a workbook's sheets or a JSON object's lists, those that hold what is wanted."""
    headed = {title: part for title, part in parts.items() if part.columns}
    wanted = {*required, *([headerless] if headerless else [])}
    complete = {title: part for title, part in headed.items() if wanted <= set(part.columns)}
    lone = {title: part for title, part in parts.items() if _lone_column(part) is not None}
    return complete or headed or lone or dict(islice(parts.items(), 1))


def _lone_column(layout: _Layout) -> int | None:
    filled = {column for row in layout.top for column, cell in enumerate(row.cells) if cell}
    return filled.pop() if len(filled) == 1 and not layout.grid.keyed else None


def _settle(layout: _Layout, vocabulary: Vocabulary, required: Sequence[str], headerless: str | None) -> None:
    """Make sure that each field has one column."""
    if not layout.columns and headerless and (column := _lone_column(layout)) is not None:
        layout.columns = {headerless: [column]}
    row = layout.top[max(layout.header_at, 0)]
    place = f"{layout.grid.name}, {layout.grid.unit} {row.line}"
    if row.fault:
        raise NoHeaderError(f"{place}: {row.fault}")
    found = ", ".join(repr(cell[:20]) for cell in row.cells[:12] if cell)
    for name, header in vocabulary.mapping.items():
        if name not in layout.columns:
            raise HonkaError(f"{place}: no column is headed {header!r}. The row holds {found}.")
    missing = [name for name in required if name not in layout.columns]
    if missing or not layout.columns:
        name = missing[0] if missing else headerless or "with a known name"
        raise NoHeaderError(
            f"{place}: found {found}, but no column {name}. Put a header row on top that has it."
        )
    for name, (first, *others) in layout.columns.items():
        if others:
            raise HonkaError(
                f"{place}: columns {first + 1} ({row.cells[first]!r}) and {others[0] + 1} "
                f"({row.cells[others[0]]!r}) could both be the {name}. Rename one of them."
            )


def _describe(layout: _Layout, table: Table) -> None:
    header = dict(enumerate(layout.header))
    used = {column for [column] in layout.columns.values()}
    for name, [column] in sorted(layout.columns.items(), key=lambda item: item[1]):
        table.headers.setdefault(name, header.get(column) or f"column {column + 1}")
    filled = {
        column
        for row in layout.top[max(layout.header_at, 0) :]
        for column, cell in enumerate(row.cells)
        if cell
    }
    if unused := [header.get(column, "")[:30] or f"column {column + 1}" for column in sorted(filled - used)]:
        table.notes.append(f"Columns not used: {', '.join(unused[:30])}.")
    if layout.header_at > 0:
        line = layout.top[layout.header_at].line
        table.notes.append(f"The header is {layout.grid.unit} {line}. What stands above it is left out.")


def _rows(layout: _Layout) -> Iterator[Row]:
    grid, header = layout.grid, layout.header
    columns = [(name, column) for name, [column] in layout.columns.items()]
    for line, cells, fault in chain(layout.top[layout.header_at + 1 :], grid.rows):
        if header and cells == header:  # Files that were joined repeat it.
            continue
        width = len(header) or (columns[0][1] + 1 if len(columns) == 1 and _lone_column(layout) == 0 else 0)
        if width and (extra := next(filter(None, cells[width:]), None)):
            fault = f"{extra[:40]!r} stands beyond the last column. Put a cell that holds the separator in quotes."
        values = {
            name: from_spreadsheet_cell(cells[at]) for name, at in columns if at < len(cells) and cells[at]
        }
        if any(len(value) > limits.CELL_CHARACTERS for value in values.values()):
            fault = f"a cell is over the limit of {limits.CELL_CHARACTERS:,} characters. Split it."
        if values or fault:
            yield Row(values, line, f"{grid.name}, {grid.unit} {line}", fault)
