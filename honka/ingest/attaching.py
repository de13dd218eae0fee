"""Attaching another edition's details to the catalogue's poems, by text, since its numbers are its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Indel

from honka.errors import HonkaError
from honka.ingest.formats.document import Document
from honka.ingest.load.corpora import stored_info
from honka.ingest.load.entries import Entry, details_of, stored_entries
from honka.ingest.load.names import corpus_name
from honka.ingest.load.readings import read_record
from honka.ingest.record import DETAILS, Record
from honka.message import Message
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection, statements_beside
from honka.tables.header import EXTRA
from honka.text.script.kana import key_of
from honka.text.script.normalise import normalise

_SAME_POEM = 0.8
"""Editions of one anthology differ by a word or two, and two of its poems seldom come this close."""
_POET_IN_FILE = "作者表記"
_SQL = statements_beside(__file__)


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
    overruled = 0
    for typed, records in by_corpus.items():
        name = corpus_name(db, typed) if typed else ""
        if not _in_catalogue(db, name):
            raise HonkaError("nijl.not_loaded", place=records[0].place, anthology=typed or "?")
        matches = _matches(_keys(db, records), stored_entries(db, name))
        if not matches:
            raise HonkaError("nijl.nothing_matches", place=records[0].place, corpus=name)
        keeping = _keeping_their_poets(db, name, [(records[at], entry) for at, entry in matches.items()])
        for at, record in enumerate(records):
            if entry := matches.get(at):
                row = _details(record, entry, keeping)
                details.corpus_of[len(details.records)] = name
                details.records.append(_without_filled(row, entry))
                overruled += details.records[-1] != row
            else:
                left.append(
                    Message("nijl.unattached", place=record.place, corpus=name, text=(record.text or "")[:40])
                )
    if overruled:
        document.notes.append(Message("nijl.overruled", count=overruled))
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


def _keeping_their_poets(
    db: Connection, corpus: str, pairs: Sequence[tuple[Record, Entry]]
) -> dict[int, bool]:
    """By pk, the poems whose dated poet stays, and whether the file's name is known to mean that poet."""
    columns = {
        "pks": [entry.pk for _, entry in pairs],
        "in_source": [entry.from_source("poet") for _, entry in pairs],
        "in_file": [record.poet for record, _ in pairs],
    }
    return dict(db.execute(_SQL["dated_poets"], {**columns, "corpus": corpus}, prepare=False).fetchall())


def _details(record: Record, entry: Entry, keeping: Mapping[int, bool]) -> Record:
    """Its spelling goes beside the catalogue's text. That stays, and so do a known book and a dated poet."""
    poet = record.poet
    if keeping.get(entry.pk) or _names_alike(poet, entry.from_source("poet")):
        poet = None
    beside = ((_POET_IN_FILE, poet),) if poet and entry.pk in keeping else ()
    return Record(
        None,
        entry.number,
        poet=None if beside else poet,
        headnote=record.headnote,
        book=None if entry.from_source("book") else record.book,
        original=record.text,
        extra=(*record.extra, *beside),
        place=record.place,
    )


def _without_filled(row: Record, entry: Entry) -> Record:
    """The file is a source, so it gives way to whatever else a user has filled in."""
    given = details_of(row)
    taken = {name for name, each in entry.filled.items() if given.get(name, each.value) != each.value}
    cleared: dict[str, Any] = dict.fromkeys(taken.intersection(DETAILS))
    return replace(row, extra=tuple(each for each in row.extra if EXTRA + each[0] not in taken), **cleared)


def _names_alike(short: str | None, full: str | None) -> bool:
    """The file's 国経（藤原長良男） says less of who is meant than the catalogue's 藤原国経."""
    return bool(short and full and normalise(short.partition("（")[0]).chars in normalise(full).chars)
