"""What a reader is told about a file, and what it understood of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from honka.ingest.record import Record
from honka.message import Message
from honka.text.reading import Form


@dataclass(frozen=True, slots=True)
class FileOptions:
    """What the user says about the files that are to be read."""

    form: Form | None = None
    """None leaves it to the file, which gives waka unless it shows otherwise."""
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None


@dataclass(slots=True)
class Document:
    records: list[Record] = field(default_factory=list)
    title: str | None = None
    author: str | None = None
    licence: str | None = None
    credit: str | None = None
    edition: str | None = None
    year: int | None = None
    format: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    """The header under which each field was found."""
    corpus_of: dict[int, str] = field(default_factory=dict)
    """By position in `records`, the corpus that a row names in an id such as kokin:49."""
    citations: dict[str, str] = field(default_factory=dict)
    """By place, the citations that rows of details give for ids. Their books are checked at the load."""
    by_text: bool = False
    """True if its numbers are its own, so that its poems attach to the catalogue's by their texts."""
    long_poems: set[str] = field(default_factory=set)
    """The places of the chōka and sedōka that were told from prose by their rhythm."""
    notes: list[str] = field(default_factory=list)
    """How the file was taken: what was left out, and what was assumed."""
    faults: list[str] = field(default_factory=list)
    """One message for each bad row, none of which is among the records."""

    def reject(self, fault_of: Callable[[Record], str | None]) -> None:
        """Turn each record that has a fault into its message."""
        records, corpus_of = self.records, self.corpus_of
        self.records, self.corpus_of = [], {}
        for at, record in enumerate(records):
            if fault := fault_of(record):
                self.faults.append(Message("general.at", place=record.place, fault=fault))
                continue
            if at in corpus_of:
                self.corpus_of[len(self.records)] = corpus_of[at]
            self.records.append(record)
