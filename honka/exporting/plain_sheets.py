"""Tables that hold no poems: the map, and records such as poets or verdicts."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from honka.browsing.overview import HeatMap
from honka.exporting.words import Words
from honka.tables.writing.sheet import Cell, Column, Sheet
from honka.text.cells import plain
from honka.text.citations.writing import short_title

MEASURES = ("expected", "rate", "confirmed")


def map_sheet(heat: HeatMap, measure: str, say: Words) -> Sheet:
    values = {(flow.borrower, flow.source): getattr(flow, measure) for flow in heat.flows}
    return Sheet(
        say("title.map"),
        [Column(say("column.borrowers"), 16), *(Column(short_title(each.title), 9) for each in heat.sources)],
        [
            [short_title(borrower.title), *(values.get((borrower.name, each.name)) for each in heat.sources)]
            for borrower in heat.borrowers
        ],
        [say("note.map"), say(f"note.{measure}")],
    )


def record_sheet(records: Sequence[Any], say: Words) -> Sheet:
    """A column for each key of a dict, or each field of a dataclass and of one inside it."""

    def cell(value: Any) -> Cell:
        if isinstance(value, bool):
            return say("remark.yes") if value else None
        if isinstance(value, datetime):
            return value.astimezone().strftime("%Y-%m-%d %H:%M")
        if isinstance(value, Decimal):
            value = float(value)
        return round(value, 4) if isinstance(value, int | float) else plain(value)

    def flat(record: Any) -> dict[str, Any]:
        if isinstance(record, dict):
            return record
        values = {field.name: getattr(record, field.name) for field in fields(record)}
        inner = [flat(values.pop(name)) for name, value in list(values.items()) if is_dataclass(value)]
        return dict(ChainMap(*inner, values))

    flattened = list(map(flat, records))
    names = list({name: None for each in flattened for name, value in each.items() if value is not None})
    rows = [[cell(each.get(name)) for name in names] for each in flattened]
    return Sheet(say("title.records"), [Column(say.heading(name), 16) for name in names], rows)


def empty_sheet(record: Any, say: Words) -> Sheet:
    """The headings of a list of this dataclass."""
    return Sheet(say("title.records"), [Column(say.heading(field.name), 16) for field in fields(record)], [])
