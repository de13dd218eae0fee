"""CSV, TSV and their relatives."""

import csv
import re
from collections.abc import Iterator

from honka.tables.grid import Grid, GridRow

_SEPARATORS = ",\t;|，"
_EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.IGNORECASE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def candidate_grids(text: str, name: str) -> list[Grid]:
    """The text split in each likely way, likeliest first. The one that shows a header is right."""
    if hint := _EXCEL_HINT.match(text):
        return [Grid(name, _rows(text[hint.end() - 1 :], hint[1]))]
    usual = "\t" if name.lower().endswith((".tsv", ".tab", ".txt")) else ","
    others = [mark for mark in _SEPARATORS if mark != usual and mark in text[:100_000]]
    return [Grid(name, _rows(text, separator)) for separator in [usual, *others]]


def _rows(text: str, separator: str) -> Iterator[GridRow]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for match in _LINE.finditer(text):
            taken.append(match[0])
            yield match[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    while True:
        line = reader.line_num + 1
        taken.clear()
        try:
            yield GridRow(line, next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            yield _misquoted(line, taken, separator, error)


def _misquoted(line: int, taken: list[str], separator: str, error: csv.Error) -> GridRow:
    if "field limit" in str(error):
        return GridRow(
            line, [], "a cell is too long, or a quotation mark is never closed. Split or close it."
        )
    if len(taken) > 1 or "end of data" in str(error):
        return GridRow(line, [], 'a quotation mark (") opens a cell and is not closed. Close or remove it.')
    [raw] = taken
    if re.search(rf'" +(?:{re.escape(separator)}|$)', raw):
        return GridRow(line, next(csv.reader([raw], delimiter=separator, skipinitialspace=True)))
    if separator == "\t":  # Most programs that write TSV quote nothing.
        return GridRow(line, raw.split("\t"))
    return GridRow(line, [], 'text follows a closing quotation mark. Inside a quoted cell, write " as "".')
