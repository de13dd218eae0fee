"""Working out what a load will change, before anything is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from honka.ingest.load import numbering
from honka.ingest.load.entries import Entry, Incoming, Wording, details_of, kana_in_lines, letters
from honka.ingest.load.merging import Merger
from honka.ingest.load.names import number_key
from honka.ingest.load.problems import Problems
from honka.ingest.load.readings import Outcome, read_all, read_record, spoken_of
from honka.ingest.record import CorpusInfo, Record
from honka.message import Message
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.normalise import strip_markup
from honka.text.words.tokens import Token, tokens_of


@dataclass(frozen=True, slots=True)
class Sorted:
    texts: list[Record]
    details: dict[int, Record]
    """Records that only fill details in, by the pk of their text."""


def sort_records(
    records: Iterable[Record], corpus: CorpusInfo, stored: Sequence[Entry], guarded: bool, problems: Problems
) -> Sorted:
    """In a `guarded` corpus the texts are the catalogue's, and a record may only repeat them."""
    by_number = {number_key(entry.number): entry for entry in stored}
    records = list(records)
    renumbered = _renumbered(stored, records)
    found = Sorted([], {})
    for record in records:
        entry = by_number.get(number_key(record.number)) if record.number else None
        if record.text is not None and not guarded:
            found.texts.append(record)
        elif record.text is not None and not (entry and _same_text(record.text, entry)):
            problems.add(
                record,
                Message("loading.catalogue_corpus", corpus=corpus.name),
            )
        elif entry is None:
            is_starter = corpus.origin == "starter"
            problems.add(
                record,
                Message(
                    "loading.number_not_in_starter" if is_starter else "loading.number_not_loaded",
                    corpus=corpus.name,
                    number=record.number,
                ),
            )
        elif record.kana and letters(record.kana) != letters(entry.wording.kana):
            problems.add(record, Message("loading.reading_alone"))
        elif meant := renumbered and _written_for(record, entry, renumbered):
            problems.add(
                record,
                Message(
                    "loading.details_renumbered", corpus=corpus.name, number=entry.number, now=meant.number
                ),
            )
        else:
            found.details[entry.pk] = record
    return found


def incoming(records: Iterable[Record], from_user: bool) -> Iterator[Incoming]:
    whole_path = cache(lambda file: str(Path(file).absolute()) if file and from_user else "")
    return (Incoming(record, whole_path(record.place.rpartition(", ")[0])) for record in records)


def read_changed(
    records: Sequence[Incoming], merger: Merger, lexicon: Lexicon, problems: Problems, corpus: str
) -> None:
    unread = [each for each in records if merger.must_read(each)]
    outcomes = read_all(
        [each.record for each in unread], lexicon, f"Reading {corpus}", from_user=merger.from_user
    )
    shared: dict[Token, Token] = {}  # words recur, and one object for each saves most of their memory
    for each in with_outcomes(unread, outcomes, problems):
        each.tokens = tuple(map(shared.setdefault, each.tokens, each.tokens))


def with_outcomes(
    records: Iterable[Incoming], outcomes: Iterable[Outcome], problems: Problems
) -> Iterator[Incoming]:
    """The records that could be read, with their readings. The others are refused."""
    for each, outcome in zip(records, outcomes, strict=True):
        if isinstance(outcome, Message):
            problems.add(each.record, outcome)
            each.refused, each.known = True, None
        else:
            each.wording, each.words, each.tokens, each.spoken = outcome
            yield each


def keep_given_readings(records: Sequence[Incoming], merger: Merger, lexicon: Lexicon) -> None:
    """A text whose spaces or punctuation alone have changed keeps the reading that was given for it."""
    for each in records:
        old = each.stored.wording if each.stored else None
        unsaid = "kana" not in merger.columns[each.file]
        if (
            old
            and old.kana_given
            and each.wording
            and unsaid
            and letters(old.text) == letters(each.wording.text)
        ):
            reading = read_record(replace(each.record, kana=kana_in_lines(old)), lexicon)
            each.wording, each.words = Wording.of(reading, each.record.form, True), reading.words
            each.tokens = tokens_of(reading, lexicon, each.record.form)
            each.spoken = spoken_of(reading, each.record.form)


def displace(
    records: Sequence[Incoming], stored: Sequence[Entry], problems: Problems, corpus: str
) -> list[Entry]:
    """The stored poems whose numbers their own file has given to others. Any other clash is refused."""
    edited = numbering.edited_files(records, stored)
    while True:
        clashes = numbering.clashes([each for each in records if not each.refused], stored)
        refused = [
            (each, entry)
            for each, entry in clashes
            if entry.provenance.numbered_here or each.file not in edited or each.file != entry.provenance.file
        ]
        if not refused:
            return [entry for _, entry in clashes]
        # A refused row leaves its poem under the old number, which another row may want in turn.
        for each, entry in refused:
            each.refused = True
            problems.add(
                each.record,
                Message(
                    "loading.number_taken", corpus=corpus, number=entry.number, text=entry.wording.text[:12]
                ),
            )


def _renumbered(stored: Sequence[Entry], records: Sequence[Record]) -> dict[tuple[str, str, Any], Entry]:
    """The poems that were filled in under another number, by that number and the detail.

    A table that gives a detail to all of these poems under their present numbers was written for those.
    """
    moved = [
        (entry, name, each)
        for entry in stored
        for name, each in entry.filled.items()
        if each.number != entry.number
    ]
    if not moved:
        return {}
    given = {(number_key(row.number or ""), *detail) for row in records for detail in details_of(row).items()}
    lacking = {
        _kind(name, each.value)
        for entry, name, each in moved
        if (number_key(entry.number), name, each.value) not in given
    }
    return {
        (number_key(each.number), *kind): entry
        for entry, name, each in moved
        if (kind := _kind(name, each.value)) in lacking
    }


def _kind(name: str, value: Any) -> tuple[str, Any]:
    """A reply's value has been renumbered too, so it tells nothing."""
    return name, None if name == "reply_to" else value


def _written_for(
    record: Record, entry: Entry, renumbered: Mapping[tuple[str, str, Any], Entry]
) -> Entry | None:
    """The poem that this row filled in before the corpus was renumbered, if that is another."""
    for name, value in details_of(record).items():
        meant = renumbered.get((number_key(entry.number), *_kind(name, value)))
        if meant and entry.details.get(name) != value:
            return meant
    return None


def _same_text(text: str, entry: Entry) -> bool:
    return letters(strip_markup(text).text) == letters(entry.wording.text)
