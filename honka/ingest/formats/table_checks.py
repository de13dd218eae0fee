"""Faults of a row that show only beside the other rows of its table."""

import re

from honka.ingest.formats.document import Document
from honka.ingest.formats.length import guess_morae, has_length_of
from honka.ingest.formats.values import shortened
from honka.ingest.record import Record
from honka.message import Message
from honka.tables.table import Table

_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_LONGEST_HEADING = 11
"""Morae."""


def check_numbering(document: Document) -> None:
    numbers = [record.number for record in document.records if record.number]
    has_plain_numbers = not document.corpus_of and any(map(str.isdigit, numbers))

    def fault(record: Record) -> str | None:
        if (
            record.number is None
            and record.form != "prose"
            and guess_morae(record.text or "") < _LONGEST_HEADING
        ):
            return Message("row.looks_like_heading", text=shortened(record.text or ""))
        if record.number and has_plain_numbers and _THOUSANDS.fullmatch(record.number):
            return Message("row.thousands_separator", number=record.number)
        return None

    if numbers:
        document.reject(fault)
        if missing := [record.place for record in document.records if not record.number]:
            document.notes.append(Message("ingest.unnumbered_rows", count=len(missing), first=missing[0]))


def check_titles(table: Table, document: Document) -> None:
    """A poem above the header would be lost as a title."""
    for row in table.above:
        title = row.get("title") or ""
        if re.fullmatch(r"[^\x21-\x7e。、：（『「\d]{,60}", title) and has_length_of(
            "waka", guess_morae(title)
        ):
            document.faults.append(Message("row.above_header", place=row.place, text=shortened(title)))
