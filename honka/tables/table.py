"""Any table (CSV, TSV, a workbook, JSON or JSON Lines) as rows of named fields with their line numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from honka.errors import HonkaError
from honka.message import Message
from honka.tables import limits
from honka.tables.grid import ERROR_VALUE
from honka.tables.header import EXTRA, HeaderNames
from honka.tables.input_file import InputFile
from honka.tables.layout import TableLayout, best_layout
from honka.tables.workbook import ALL_SHEETS
from honka.text.cells import from_spreadsheet_cell
from honka.text.script.kana import ANY_KANA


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
    unknown: dict[str, str] = field(default_factory=dict)
    """The headers that were not recognised, each with a value from below it."""
    above: list[Row] = field(default_factory=list)
    """What stands above the header, with the longest cell of each row as its "title"."""
    headed: bool = False

    def __iter__(self) -> Iterator[Row]:
        for row in self.rows:
            if row.fault:
                raise HonkaError("general.at", place=row.place, fault=row.fault)
            yield row


def read_table(
    path: Path | str | InputFile,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str] = (),
    headerless: str | None = None,
    mapping: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    keep_unknown: bool = False,
) -> Table:
    """Read the fields in `columns`, each under its own name or one of the synonyms listed for it.

    `mapping` gives a field another header, a column number, or several joined by +.
    `headerless` is the field of a lone column that has no header.
    `keep_unknown` gives the other columns too, as fields such as extra:歌題.
    """
    source = path if isinstance(path, InputFile) else InputFile.open(Path(path), encoding)
    header_names = HeaderNames(columns, mapping or {})
    parts = {title: best_layout(grids, header_names) for title, grids in source.grids(sheet).items()}
    parts = {title: part for title, part in parts.items() if part.top}
    if not parts:
        raise HonkaError("table.empty", file=source.name)
    chosen = _choose(parts, {*required, *([headerless] if headerless else [])})
    if len(chosen) > 1 and sheet != ALL_SHEETS:
        raise HonkaError("table.several_tables", file=source.name, tables=list(chosen)[:20])
    table = Table(chain.from_iterable(map(_rows, chosen.values())), {})
    for layout in chosen.values():
        layout.check_columns(header_names, required, headerless)
        table.unknown |= layout.unknown()
        if keep_unknown:
            layout.keep_unknown()
        table.headers = layout.headers() | table.headers
        table.notes += [note for note in layout.notes() if note not in table.notes]
        table.above += [
            Row({"title": max(row.cells, key=len, default="")}, row.line, layout.place(row.line))
            for row in layout.top[: max(layout.header_at, 0)]
        ]
        table.headed |= bool(layout.header)
    if unread := [title for title in parts if title and title not in chosen]:
        table.notes.append(Message("table.unread_tables", tables=unread[:20]))
    return table


def top_rows(source: InputFile, sheet: str | None = None) -> list[list[str]]:
    """The first rows of a file's only table, split in the way that gives most cells."""
    parts = list(source.grids(sheet).values())
    splits = (best_layout([grid], HeaderNames({}, {})).top for grid in (parts[0] if len(parts) == 1 else ()))
    return max(
        ([row.cells for row in top] for top in splits), key=lambda rows: sum(map(len, rows)), default=[]
    )


def has_header(source: InputFile, columns: Mapping[str, Sequence[str]]) -> bool:
    """Whether a text file is a table: its first line names a field, or one near the top names two."""
    for grids in source.grids(None).values():
        layout = best_layout(grids, HeaderNames(columns, {}))
        if len(layout.columns) > 1 or (layout.columns and (layout.header_at == 0 or len(layout.header) > 1)):
            return True
    return False


def _choose(parts: dict[str, TableLayout], wanted: set[str]) -> dict[str, TableLayout]:
    """Of a workbook's sheets or a JSON object's lists, those that hold what is wanted."""
    headed = {title: part for title, part in parts.items() if part.columns}
    complete = {title: part for title, part in headed.items() if wanted <= set(part.columns)}
    lone = {title: part for title, part in parts.items() if part.lone_column is not None}
    fullest = max(parts, key=lambda title: _kana_in(parts[title]))
    return complete or headed or lone or {fullest: parts[fullest]}


def _kana_in(layout: TableLayout) -> int:
    return sum(len(ANY_KANA.findall(cell[:100])) for row in layout.top for cell in row.cells)


def _rows(layout: TableLayout) -> Iterator[Row]:
    grid, header = layout.grid, layout.header
    width = len(header) or (layout.lone_column + 1 if layout.lone_column is not None else limits.COLUMNS)
    needed = 1 + max(max(columns) for columns in layout.columns.values())
    for line, cells, fault in chain(layout.top[layout.header_at + 1 :], grid.rows):
        if header and cells == header:  # Files that were joined repeat it.
            continue
        if extra := next(filter(None, cells[width:]), None):
            fault = Message("table.beyond_last_column", cell=extra[:40])
        cells += [""] * (needed - len(cells))
        values = {}
        for name, columns in layout.columns.items():
            value = cells[columns[0]] if len(columns) == 1 else _joined(name, [cells[at] for at in columns])
            if len(value) > limits.CELL_CHARACTERS:
                fault = Message("table.cell_too_long", limit=limits.CELL_CHARACTERS)
            elif error := next(filter(ERROR_VALUE.fullmatch, (cells[at] for at in columns)), None):
                fault = Message("table.error_value", value=error, field=name.removeprefix(EXTRA))
            elif value and value != "#N/A":
                values[name] = from_spreadsheet_cell(value)
        if values or fault:
            yield Row(values, line, layout.place(line), fault)


def _joined(name: str, cells: list[str]) -> str:
    """A book and a number within it make 3-12."""
    return ("-" if name in ("id", "number") else " ").join(filter(None, cells))
