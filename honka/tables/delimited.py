"""CSV, TSV and their relatives."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from honka.message import Message
from honka.tables.decoding import iter_lines
from honka.tables.grid import Grid, GridRow

_SEPARATORS = ",\t;|，"
_EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.IGNORECASE)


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
        # The empty last line is taken only by a quoted cell that is still open.
        for line in chain(iter_lines(text), [""]):
            taken.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    while True:
        line = reader.line_num + 1
        taken.clear()
        try:
            yield GridRow(line, next(reader))
        except StopIteration:
            return
        except csv.Error:
            yield _misquoted(line, taken, separator)


def _misquoted(line: int, taken: list[str], separator: str) -> GridRow:
    if sum(map(len, taken)) > csv.field_size_limit():
        return GridRow(line, [], Message("table.unclosed_or_long"))
    if len(taken) > 1:
        return GridRow(line, [], Message("table.unclosed_quote"))
    [raw] = taken
    if re.search(rf'" +(?:{re.escape(separator)}|$)', raw):
        return GridRow(line, next(csv.reader([raw], delimiter=separator, skipinitialspace=True)))
    if separator == "\t":  # Most programs that write TSV quote nothing.
        return GridRow(line, raw.split("\t"))
    return GridRow(line, [], Message("table.text_after_quote"))
