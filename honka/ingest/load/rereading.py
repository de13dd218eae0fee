"""Reading stored haiku again, once the reader has changed. A reading that was given for one stays."""

from dataclasses import replace

from honka.ingest.load import corpora, readings, words
from honka.ingest.load.changes import Changes
from honka.ingest.load.entries import stored_entries
from honka.ingest.load.loader import apply_changes
from honka.ingest.load.spoken import store_spoken
from honka.message import Message
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection, statements_beside
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.haiku.version import reader_version

_SQL = statements_beside(__file__)


def reread_haiku(db: Connection, own_words: frozenset[tuple[str, str]] = frozenset()) -> None:
    """The caller holds the lock on loading, and refreshes the indexes."""
    for corpus, pks in db.execute(_SQL["outdated"], [reader_version()], prepare=False).fetchall():
        _reread(db, corpus, set(pks), load_lexicon(db).knowing(own_words))


def _reread(db: Connection, corpus: str, pks: set[int], lexicon: Lexicon) -> None:
    stored = [entry for entry in stored_entries(db, corpus) if entry.pk in pks]
    records = list(map(readings.as_record, stored))
    outcomes = readings.read_all(records, lexicon, f"Reading {corpus} again")
    entries, tokens, spoken = [], [], dict.fromkeys(pks, "")
    for entry, outcome in zip(stored, outcomes, strict=True):
        if not isinstance(outcome, Message):
            spoken[entry.pk] = outcome.spoken or ""
            if not entry.wording.kana_given and outcome.wording.text == entry.wording.text:
                entry = replace(entry, wording=outcome.wording)
                tokens.append((entry.pk, entry.wording.text, entry.wording.kana, outcome.tokens))
        entries.append(entry)
    if (changes := Changes.between(stored, entries)) and (info := corpora.stored_info(db, corpus)):
        apply_changes(db, info, info, changes)
    words.store_words(db, tokens)
    words.count_words(db, [corpus])
    store_spoken(db, spoken)
