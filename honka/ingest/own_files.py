"""Handing what was read from a user's files to the loader, one corpus at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from honka.errors import HonkaError, NotFoundError
from honka.ingest.formats.document import Document
from honka.ingest.load.corpora import stored_info
from honka.ingest.load.entries import kana_in_lines, stored_entries
from honka.ingest.load.names import corpus_name, number_key
from honka.ingest.record import CorpusInfo, Record
from honka.schema.poem import find_poem
from honka.schema.statements import Connection


@dataclass(slots=True)
class CorpusRecords:
    """The records that go to one corpus, and the files that they come from."""

    records: list[Record] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)

    @property
    def has_texts(self) -> bool:
        return any(record.text for record in self.records)

    def handed_over(self) -> Iterator[Record]:
        """The records, which it then no longer holds."""
        yield from self.records
        self.records = []


def batches(
    documents: Sequence[Document], corpus: str | None, db: Connection | None = None
) -> dict[str, CorpusRecords]:
    """Sort records by corpus. Texts go to the one named, and details to the one in their id."""
    names: dict[str, str] = {}
    found: dict[str, CorpusRecords] = {}
    for document in documents:
        several = len(set(document.corpus_of.values())) > 1
        for at, record in enumerate(document.records):
            own = document.corpus_of.get(at)
            if record.text and corpus and several:
                raise HonkaError("ingest.ids_clash", place=record.place, corpus=corpus)
            typed = (corpus or own) if record.text else (own or corpus)
            if typed is None:
                raise HonkaError("ingest.no_corpus", place=record.place)
            if typed not in names:
                names[typed] = corpus_name(db, typed) if db else typed
            batch = found.get(names[typed]) or found.setdefault(names[typed], CorpusRecords())
            batch.records.append(record)
            if not batch.documents or batch.documents[-1] is not document:
                batch.documents.append(document)
    return found


def resolve_citations(db: Connection, document: Document) -> None:
    """Give each row of details the id that its citation names, unless the citation contradicts itself."""
    for at, record in enumerate(document.records if document.citations else ()):
        try:
            poem = find_poem(db, document.citations.get(record.place, ""))
        except NotFoundError as error:
            if error.code != "poem.no_such_number":  # The loader reports those together.
                raise HonkaError("general.at", place=record.place, fault=error) from error
            continue
        if poem:
            document.corpus_of[at], document.records[at] = poem.corpus, replace(record, number=poem.number)


def described(
    db: Connection, name: str, batch: CorpusRecords, given: dict[str, Any], afresh: bool
) -> CorpusInfo:
    """What the user gave, and for a new corpus what all its files agree on. The loader keeps the rest."""
    fields: dict[str, Any] = {}
    if afresh or stored_info(db, name) is None:
        for key in given:
            if len(in_files := {getattr(document, key) for document in batch.documents}) == 1:
                fields[key] = in_files.pop()
    fields |= {key: value for key, value in given.items() if value}
    return CorpusInfo(name, fields.pop("title", None) or name, **fields)


def with_edits_heeded(db: Connection, name: str, records: list[Record]) -> list[Record]:
    """In an export, a guessed reading that was edited is given, and one whose text was edited is void."""
    if not any(record.kana_guessed for record in records):
        return records
    entries = stored_entries(db, name)
    stored = {(entry.wording.text, kana_in_lines(entry.wording)) for entry in entries}
    texts, readings = {text for text, _ in stored}, {kana for _, kana in stored}
    numbers = {number_key(entry.number) for entry in entries}

    def heeded(record: Record) -> Record:
        if not record.kana_guessed or (record.text, record.kana) in stored:
            return record
        if record.text not in texts and record.kana in readings:
            return replace(record, kana=None, kana_guessed=False)
        known = record.text in texts or (record.number and number_key(record.number) in numbers)
        return replace(record, kana_guessed=False) if known else record

    return list(map(heeded, records))
