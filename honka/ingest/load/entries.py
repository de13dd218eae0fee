"""Texts as the loader compares them: one that is stored, and one on its way in."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple

from honka.ingest.record import Record
from honka.schema.statements import Connection, statements_beside
from honka.text.reading import Form, Reading, Word

_SQL = statements_beside(__file__)
DETAILS = ("poet", "book", "year", "headnote", "original", "translation", "kigo", "season")
SCORED_DETAILS = DETAILS[:3]


class Wording(NamedTuple):
    """The columns of `entry` that come from reading a text."""

    form: Form
    text: str
    kana: str
    key: str
    kana_given: bool
    starts: list[int]
    ends: list[int]
    line_ends: list[int]

    @classmethod
    def of(cls, reading: Reading, form: Form, kana_given: bool) -> "Wording":
        offsets = map(list, (reading.starts, reading.ends, reading.line_ends))
        return cls(form, reading.text, reading.kana, reading.key, kana_given, *offsets)


class VariantRow(NamedTuple):
    line: int | None
    text: str
    kana: str
    key: str
    witness: str | None


class Provenance(NamedTuple):
    file: str
    numbered_here: bool
    text_digest: bytes
    kana_digest: bytes | None
    marked_up: str | None
    filled: list[str]


@dataclass(frozen=True, slots=True)
class Entry:
    pk: int
    number: str
    position: int
    revision: int
    wording: Wording
    details: dict[str, Any]
    variants: tuple[VariantRow, ...]
    provenance: Provenance

    @property
    def shown(self) -> tuple[Any, ...]:
        """All that users see."""
        return self.wording, self.variants, self.details

    @property
    def teaches(self) -> bool:
        """Whether the source gave any of its reading."""
        return self.wording.kana_given or self.provenance.marked_up is not None

    @property
    def scored(self) -> tuple[Any, ...]:
        """All that a search or a scan depends on."""
        return self.wording, self.variants, [self.details[name] for name in SCORED_DETAILS]


@dataclass(slots=True)
class Incoming:
    """A record, and what the loader has found out about it so far."""

    record: Record
    text_digest: bytes = field(init=False)
    kana_digest: bytes | None = field(init=False)
    stored: Entry | None = None
    wording: Wording | None = None
    """None until it is read, which a text that has not changed never is."""
    words: tuple[Word, ...] = ()
    """Kept only if they can teach the lexicon something."""
    number: str | None = None

    def __post_init__(self) -> None:
        record = self.record
        self.text_digest = digest(f"{record.form} {record.text}")
        words = "".join(f" {word.surface}/{word.kana}/{word.lemma}" for word in record.words)
        reading = f"{record.kana}{words}{'?' * record.kana_guessed}"
        self.kana_digest = digest(reading) if record.kana or words else None

    @property
    def provenance(self) -> Provenance:
        marked_up = self.record.text if self.wording and self.wording.text != self.record.text else None
        return Provenance(
            self.file, not self.record.number, self.text_digest, self.kana_digest, marked_up, []
        )

    @property
    def file(self) -> str:
        name, comma, _ = self.record.place.partition(", ")
        return PurePath(name).name if comma else ""


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=12).digest()


def letters(text: str) -> str:
    """The text without spaces, line separators and punctuation."""
    return "".join(filter(str.isalnum, text))


def stored_entries(db: Connection, corpus: str) -> list[Entry]:
    """A corpus's texts, in order."""
    variants = defaultdict(list)
    for pk, *variant in db.execute(_SQL["variants"], [corpus]):
        variants[pk].append(VariantRow(*variant))
    return [
        Entry(
            row[0],
            row[1],
            row[2],
            row[3],
            Wording(*row[4:12]),
            dict(zip(DETAILS, row[12:20], strict=True)),
            tuple(variants.get(row[0], ())),
            Provenance(*row[20:]),
        )
        for row in db.execute(_SQL["entries"], [corpus], binary=True)
    ]
