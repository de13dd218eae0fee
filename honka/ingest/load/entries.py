"""Texts as the loader compares them: one that is stored, and one on its way in."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from honka.ingest.load.names import number_key
from honka.ingest.record import DETAILS, Record
from honka.schema.statements import Connection, statements_beside
from honka.tables.header import EXTRA
from honka.text.reading import Form, Reading, Word
from honka.text.words.tokens import Token

_SQL = statements_beside(__file__)
SCORED_DETAILS = (*DETAILS[:4], "division")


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


class Filled(NamedTuple):
    """A detail that a user filled in."""

    value: Any
    in_source: Any
    overruled: list[Any] | None
    """The values that it has replaced. None while the source's is not known."""
    number: str
    """The text's number at the time."""


@dataclass(frozen=True, slots=True)
class Entry:
    pk: int
    number: str
    position: int
    revision: int
    wording: Wording
    details: dict[str, Any]
    """Each of `DETAILS`, and any columns of the user's own, which are merged and filled in like the rest."""
    variants: tuple[VariantRow, ...]
    provenance: Provenance
    filled: dict[str, Filled]
    """Those of `details` that are a user's."""

    def from_source(self, name: str) -> Any:
        return self.filled[name].in_source if name in self.filled else self.details.get(name)

    @property
    def extra(self) -> dict[str, str]:
        """The user's own columns, by header."""
        details = self.details.items()
        return {
            name.removeprefix(EXTRA): value for name, value in details if name.startswith(EXTRA) and value
        }

    @property
    def shown(self) -> tuple[Any, ...]:
        """All that users see."""
        return self.number, self.wording, self.variants, [self.details[name] for name in DETAILS], self.extra

    @property
    def teaches(self) -> bool:
        """Whether the source gave any of its reading."""
        return self.wording.kana_given or self.provenance.marked_up is not None

    @property
    def scored(self) -> tuple[Any, ...]:
        """All that a search or a scan depends on."""
        return self.wording, self.variants, [self.details[name] for name in SCORED_DETAILS]


class KnownText(NamedTuple):
    """A text that a corpus holds or once held. Of a removed one, only a digest may be left."""

    pk: int
    number: str | None
    text: str
    key: str
    line_ends: list[int]
    entry: Entry | None
    removed_digest: bytes = b""

    @classmethod
    def of(cls, entry: Entry) -> "KnownText":
        wording = entry.wording
        return cls(entry.pk, entry.number, wording.text, wording.key, wording.line_ends, entry)

    @property
    def number_key(self) -> str | None:
        return number_key(self.number) if self.number else None

    def digest(self) -> bytes:
        return self.removed_digest or letters_digest(self.text)


@dataclass(slots=True)
class Incoming:
    """A record, and what the loader has found out about it so far."""

    record: Record
    file: str
    text_digest: bytes = field(init=False)
    kana_digest: bytes | None = field(init=False)
    known: KnownText | None = None
    refused: bool = False
    wording: Wording | None = None
    """None until it is read, which a text that has not changed never is."""
    words: tuple[Word, ...] = ()
    """Kept only if they can teach the lexicon something."""
    tokens: tuple[Token, ...] = ()
    """The words to store for `wording`."""
    spoken: str | None = None
    """The same for a haiku as pronounced, packed."""
    number: str | None = None

    def __post_init__(self) -> None:
        record = self.record
        self.text_digest = digest(f"{record.form} {record.text}")
        words = "".join(f" {word.surface}/{word.kana}/{word.lemma}" for word in record.words)
        reading = f"{record.kana}{words}{'?' * record.kana_guessed}"
        self.kana_digest = digest(reading) if record.kana or words else None

    @property
    def stored(self) -> Entry | None:
        return self.known.entry if self.known else None

    @property
    def read(self) -> Wording:
        assert self.wording, "a record that is not a stored text as it was is always read"
        return self.wording

    @property
    def number_key(self) -> str | None:
        return number_key(self.record.number) if self.record.number else None

    @property
    def provenance(self) -> Provenance:
        marked_up = self.record.text if self.wording and self.wording.text != self.record.text else None
        return Provenance(self.file, not self.record.number, self.text_digest, self.kana_digest, marked_up)


def details_of(record: Record) -> dict[str, Any]:
    """Those that it gives."""
    known = {name: value for name in DETAILS if (value := getattr(record, name))}
    return known | {EXTRA + header: cell for header, cell in record.extra}


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=12).digest()


def kana_in_lines(wording: Wording) -> str:
    return " ".join(wording.kana[start:end] for start, end in pairwise((0, *wording.line_ends)))


def letters(text: str) -> str:
    """The text without spaces, line separators and punctuation."""
    return "".join(filter(str.isalnum, text))


def letters_digest(text: str) -> bytes:
    return digest(letters(text))


def filled_details(db: Connection, corpus: str) -> dict[int, dict[str, Filled]]:
    """By pk, what users have filled into a corpus's texts, the removed ones too."""
    filled: defaultdict[int, dict[str, Filled]] = defaultdict(dict)
    for pk, name, *detail in db.execute(_SQL["filled"], {"corpus": corpus}):
        filled[pk][name] = Filled(*detail)
    return dict(filled)


def stored_entries(db: Connection, corpus: str) -> list[Entry]:
    """A corpus's texts, in order."""
    filled, variants = filled_details(db, corpus), defaultdict(list)
    for pk, *variant in db.execute(_SQL["variants"], [corpus]):
        variants[pk].append(VariantRow(*variant))
    return [
        Entry(
            row[0],
            row[1],
            row[2],
            row[3],
            Wording(*row[4:12]),
            dict(zip(DETAILS, row[18:], strict=True))
            | {EXTRA + name: cell for name, cell in row[17].items()},
            tuple(variants.get(row[0], ())),
            Provenance(*row[12:17]),
            filled.get(row[0], {}),
        )
        for row in db.execute(_SQL["entries"], [corpus], binary=True)
    ]
