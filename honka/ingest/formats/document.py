"""What a reader understood of one file."""

from dataclasses import dataclass, field

from honka.ingest.record import Record


@dataclass(slots=True)
class Document:
    records: list[Record] = field(default_factory=list)
    title: str | None = None
    author: str | None = None
    licence: str | None = None
    credit: str | None = None
    edition: str | None = None
    year: int | None = None
    notes: list[str] = field(default_factory=list)
    """How the file was taken: which columns were used, and what was left out."""
    faults: list[str] = field(default_factory=list)
    """One message for each bad row, none of which is among the records."""
