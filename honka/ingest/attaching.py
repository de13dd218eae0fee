"""Attaching another edition's details to the catalogue's poems, by text, since its numbers are its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import Indel

from honka.errors import HonkaError
from honka.ingest.formats.document import Document
from honka.ingest.load.corpora import stored_info
from honka.ingest.load.entries import Entry, stored_entries
from honka.ingest.load.names import corpus_name
from honka.ingest.load.readings import read_record
from honka.ingest.record import Record
from honka.message import Message
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection
from honka.text.script.kana import key_of
from honka.text.script.normalise import normalise

_SAME_POEM = 0.8
"""Editions of one anthology differ by a word or two, and two of its poems seldom come this close."""


def attached(db: Connection, document: Document, corpus: str | None) -> tuple[Document, list[str]]:
    """The document as rows of details for catalogue poems, and a message for each poem that has no match.

    It stays as it is if it is meant for a corpus of the user's own.
    """
    if not document.by_text or (corpus and not _in_catalogue(db, corpus_name(db, corpus))):
        return document, []
    by_corpus: dict[str | None, list[Record]] = defaultdict(list)
    for at, record in enumerate(document.records):
        by_corpus[corpus or document.corpus_of.get(at)].append(record)
    details = replace(document, records=[], corpus_of={})
    left: list[str] = []
    for typed, records in by_corpus.items():
        name = corpus_name(db, typed) if typed else ""
        if not _in_catalogue(db, name):
            raise HonkaError("nijl.not_loaded", place=records[0].place, anthology=typed or "?")
        matches = _matches(_keys(db, records), stored_entries(db, name))
        if not matches:
            raise HonkaError("nijl.nothing_matches", place=records[0].place, corpus=name)
        for at, record in enumerate(records):
            if at in matches:
                details.corpus_of[len(details.records)] = name
                details.records.append(_details(record, matches[at]))
            else:
                left.append(
                    Message("nijl.unattached", place=record.place, corpus=name, text=(record.text or "")[:40])
                )
    return details, left


def _in_catalogue(db: Connection, name: str) -> bool:
    info = stored_info(db, name)
    return info is not None and info.origin != "user"


def _keys(db: Connection, records: Sequence[Record]) -> list[str]:
    lexicon = load_lexicon(db)
    return [
        key_of(normalise(record.kana).chars) if record.kana else read_record(record, lexicon).key
        for record in records
    ]


def _matches(keys: Sequence[str], entries: Sequence[Entry]) -> dict[int, Entry]:
    """By place in `keys`, one poem each. Equal texts pair off in order, and then the closest of the rest."""
    free: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        free[entry.wording.key].append(entry)
    matches = {at: free[key].pop(0) for at, key in enumerate(keys) if free.get(key)}
    rest = dict(enumerate(entry for same in free.values() for entry in same))
    choices = [entry.wording.key for entry in rest.values()]
    close = [
        (-score, at, choice)
        for at, key in enumerate(keys)
        if at not in matches
        for _, score, choice in process.extract(
            key, choices, scorer=Indel.normalized_similarity, score_cutoff=_SAME_POEM
        )
    ]
    for _, at, choice in sorted(close):
        if at not in matches and choice in rest:
            matches[at] = rest.pop(choice)
    return matches


def _details(record: Record, entry: Entry) -> Record:
    """Its spelling goes beside the catalogue's text. That stays as it is, and so does a known book."""
    return Record(
        None,
        entry.number,
        poet=None if _names_alike(record.poet, entry.from_source("poet")) else record.poet,
        headnote=record.headnote,
        book=None if entry.from_source("book") else record.book,
        original=record.text,
        extra=record.extra,
        place=record.place,
    )


def _names_alike(short: str | None, full: str | None) -> bool:
    """The file's 国経（藤原長良男） says less of who is meant than the catalogue's 藤原国経."""
    return bool(short and full and normalise(short.partition("（")[0]).chars in normalise(full).chars)
