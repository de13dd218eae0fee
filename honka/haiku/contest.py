"""A contest's entries: reading them from a list or a file, and their results as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from honka.errors import HonkaError
from honka.haiku.check import CHECKS, HaikuCheck
from honka.haiku.neighbours import NearHaiku
from honka.ingest.formats.document import Document, FileOptions
from honka.ingest.formats.length import guess_morae
from honka.ingest.formats.readers import read_document
from honka.ingest.record import Record
from honka.message import Message
from honka.tables.input_file import InputFile
from honka.tables.writing.sheet import Cell, Column, Sheet
from honka.text.metre import HAIKU

MOST_ENTRIES = 100_000

_LONGEST_NAME = 12
_WHOLE = 15
"""Morae, as they are guessed before reading. Two lines of a haiku have fewer."""


@dataclass(frozen=True, slots=True)
class ContestEntry:
    position: int
    """From 1. The others name it as a near copy by this, as in entry:1."""
    number: str | None
    """Its number in the file."""
    poet: str | None
    kana: str | None
    """Its reading, if the file gives one."""
    extra: dict[str, str]
    """The file's other columns."""
    check: HaikuCheck

    @property
    def id(self) -> str:
        return f"entry:{self.position}"

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "number": self.number,
            "poet": self.poet,
            "extra": self.extra,
            **self.check.as_dict(),
        }


@dataclass(frozen=True)
class Contest:
    entries: list[ContestEntry]
    unchecked: list[str]
    """For each row that could not be read, its place and the reason."""
    notes: list[str]
    """What was assumed about the file."""

    @property
    def passing(self) -> int:
        return sum(entry.check.ok for entry in self.entries)

    @property
    def alike(self) -> int:
        """How many are near copies of another entry."""
        return sum(bool(entry.check.similar_entries) for entry in self.entries)

    @cached_property
    def labels(self) -> dict[str, str]:
        """What to call each entry, by its id: the file's own number, unless those are missing or repeat."""
        numbers = [entry.number for entry in self.entries if entry.number]
        are_own = len(set(numbers)) == len(numbers) > 0
        return {
            entry.id: entry.number or f"({entry.position})" if are_own else str(entry.position)
            for entry in self.entries
        }

    @property
    def summary(self) -> Message:
        return Message("contest.summary", count=len(self.entries), passing=self.passing, alike=self.alike)


def read_entries(source: InputFile, options: FileOptions, most: int) -> Document:
    """As poems of one's own are read, so any such file will do."""
    document = read_document(source, options)
    if len(document.records) + len(document.faults) > most:
        raise HonkaError("contest.too_many", limit=most)
    if document.records and not any(record.text for record in document.records):
        raise HonkaError("contest.no_haiku_column", file=source.name)
    if not document.columns:
        document.records = [_without_signature(record) for record in document.records]
    return document


def _without_signature(record: Record) -> Record:
    """Entrants sign in kana too, or part their two names, where a load knows only a name in kanji."""
    parts = (record.text or "").split()
    for lines in (1, len(HAIKU)):
        haiku, name = " ".join(parts[:lines]), " ".join(parts[lines:])
        if (
            not record.poet
            and 1 <= len(parts) - lines <= 2
            and len(name) <= _LONGEST_NAME
            and guess_morae(haiku) >= _WHOLE
        ):
            return replace(record, text=haiku, poet=name)
    return record


def contest_sheet(contest: Contest) -> Sheet:
    """A row that could not be read stands last, so that no entry goes missing from the table."""
    own = list(dict.fromkeys(header for entry in contest.entries for header in entry.extra))
    columns = [
        Column(Message("contest.row"), 6),
        Column(Message("contest.number"), 8, "data"),
        Column(Message("contest.haiku"), 36),
        Column(Message("contest.poet"), 14),
        Column(Message("contest.reading"), 42, "data"),
        Column(Message("contest.morae"), 8),
        Column(Message("contest.kigo"), 20),
        Column(Message("contest.season"), 6, "data"),
        Column(Message("contest.kireji"), 8, "data"),
        Column(Message("contest.result"), 10),
        Column(Message("contest.reasons"), 50),
        Column(Message("contest.in_corpus"), 50, "data"),
        Column(Message("contest.among_entries"), 50),
        *(Column(header, 16, "data") for header in own),
    ]
    rows = [[*_cells(entry, contest.labels), *map(entry.extra.get, own)] for entry in contest.entries]
    rows += [
        [*[None] * 9, Message("contest.unchecked"), fault, *[None] * (2 + len(own))]
        for fault in contest.unchecked
    ]
    return Sheet(Message("contest.title"), columns, rows, [contest.summary, *contest.notes])


def _cells(entry: ContestEntry, labels: dict[str, str]) -> Iterator[Cell]:
    check = entry.check
    yield from (labels[entry.id], entry.number, check.text, entry.poet, " ".join(check.lines))
    # A spreadsheet would take 5-7-5 for a date.
    yield from (
        "・".join(map(str, check.morae)),
        "、".join(check.named_kigo),
        check.season,
        "、".join(check.kireji),
    )
    yield Message("contest.passes" if check.ok else "contest.fails")
    yield _listed([*(check.reasons[name] for name in CHECKS if name in check.reasons), *check.notes])
    yield _listed([_near(check.nearest, check.nearest.id)] if check.nearest else [])
    yield _listed([_near(other, f"No. {labels[other.id]}") for other in check.similar_entries])


def _near(near: NearHaiku, name: str) -> Message:
    return Message(
        "contest.near", name=" ".join(filter(None, [name, near.text, near.poet])), distance=near.distance
    )


def _listed(messages: Sequence[str]) -> Message | None:
    """One to a line. It stays a message, to be worded in the reader's language."""
    if len(messages) > 1:
        return Message("contest.lines", first=messages[0], rest=_listed(messages[1:]))
    return Message("contest.line", only=messages[0]) if messages else None
