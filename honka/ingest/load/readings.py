"""Reading the records of a load, and teaching the lexicon from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple, TypeVar

from honka.errors import HonkaError
from honka.ingest.load.entries import Entry, Incoming, VariantRow, Wording, kana_in_lines
from honka.ingest.load.packed import PackedRecords
from honka.ingest.record import Record
from honka.message import Message
from honka.processes import in_parallel
from honka.progress import bar
from honka.schema.lexicon import learn
from honka.schema.statements import Connection
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import from_words, read
from honka.text.reader.verse import read_verse
from honka.text.reading import Form, Reading, Word
from honka.text.respelling import in_historical_kana
from honka.text.script.normalise import strip_markup
from honka.text.spoken import Spoken
from honka.text.voicing import with_compounds_voiced, with_marks_restored
from honka.text.words.tokens import Token, tokens_of


class Read(NamedTuple):
    wording: Wording
    lessons: tuple[Word, ...]
    """The words that it teaches the lexicon."""
    tokens: tuple[Token, ...]
    spoken: str | None
    """For a haiku, its pronounced words, packed."""


Outcome = Read | Message
"""The message says why a text cannot be read."""
T = TypeVar("T")

BATCH = 250
VERY_MANY = 50_000
"""Texts. Each so many are read by new children alone, whose caches go when they end."""
_SAMPLE = 20
_WORTH_PRELOADING = 200
_WORTH_FORKING = 12_000
"""Characters to read. Fewer take less time than starting the workers."""


def read_record(record: Record, lexicon: Lexicon) -> Reading:
    """The reading that a load would store."""
    if record.words:
        reading = from_words(record.words, record.form)
        lines = (record.kana or "").split()
        if len(lines) > 1 and "".join(lines) == reading.kana:
            reading = replace(reading, line_ends=tuple(accumulate(map(len, lines))))
        return with_compounds_voiced(reading)
    plain, kana = strip_markup(record.text or ""), record.kana
    if record.unvoiced:
        voiced = with_marks_restored(kana or plain.text, lexicon, record.form)
        if not kana:
            return voiced
        kana = " ".join(voiced.lines)
    if record.form == "haiku":
        return read_verse(plain.text, lexicon, kana, plain.ruby)
    return read(plain.text, lexicon, record.form, kana, plain.ruby)


def spoken_of(reading: Reading, form: Form) -> str | None:
    return Spoken.of(reading).packed() if form == "haiku" else None


def read_all(
    records: list[Record] | PackedRecords,
    lexicon: Lexicon,
    description: str,
    *,
    from_user: bool = False,
    with_tokens: bool = True,
) -> Iterator[Outcome]:
    def read_batch(start: int) -> list[Outcome]:
        words: dict[Word, Word] = {}
        batch = records[start : start + BATCH]
        return [
            _outcome(record, lexicon, words, with_tokens)
            for record in (_respelt(batch, lexicon) if from_user else batch)
        ]

    sizes = [None if record.words else len(record.text or "") for record in records]
    return in_batches(read_batch, sizes, lexicon, description)


def in_batches(
    read_batch: Callable[[int], list[T]], sizes: Sequence[int | None], lexicon: Lexicon, description: str
) -> Iterator[T]:
    """`read_batch` from each `BATCH`th text, on every core if that pays.

    `sizes` has the characters of each text, or None if it is tagged.
    """
    unread = [size for size in sizes if size is not None]
    forking = sum(unread) >= _WORTH_FORKING
    if forking or len(unread) >= _WORTH_PRELOADING:
        lexicon.preload()
    starts, here_too = range(0, len(sizes), BATCH), len(sizes) < VERY_MANY
    step = max(VERY_MANY // BATCH, 1)
    with bar(description, len(sizes)) as advance:
        for some in (starts[at : at + step] for at in range(0, len(starts), step)):
            for batch in (
                in_parallel(read_batch, some, here_too=here_too) if forking else map(read_batch, some)
            ):
                yield from batch
                advance(len(batch))


def read_variants(
    record: Record, lexicon: Lexicon, stored: Sequence[VariantRow] = ()
) -> tuple[VariantRow, ...]:
    rows = []
    for variant in record.variants:
        kana = variant.kana or next((row.kana for row in stored if row.text == variant.text), None)
        # Its lines are not stored, so a given reading need not be set in any metre.
        reading = read_record(Record(variant.text, form="prose" if kana else record.form, kana=kana), lexicon)
        if reading.kana:
            rows.append(VariantRow(variant.line, reading.text, reading.kana, reading.key, variant.witness))
    return tuple(rows)


def teach(
    db: Connection, corpus: str, fresh: Sequence[Incoming], others: Sequence[Entry], lexicon: Lexicon
) -> None:
    """Replace what the corpus has taught. The lessons of `others` are found again."""
    teaching = [as_record(entry) for entry in others if entry.teaches]
    again = read_all(teaching, lexicon, f"Learning {corpus}", with_tokens=False)
    lessons = chain(
        ((draft.wording, draft.words) for draft in fresh if draft.wording),
        [outcome[:2] for outcome in again if not isinstance(outcome, Message)],
    )
    learn(db, corpus, taught_by(lessons))


def taught_by(lessons: Iterable[tuple[Wording, tuple[Word, ...]]]) -> Iterator[Reading]:
    for w, words in lessons:
        if words:
            yield Reading(w.text, w.kana, tuple(w.starts), tuple(w.ends), tuple(w.line_ends), words)


def _respelt(records: Sequence[Record], lexicon: Lexicon) -> Sequence[Record]:
    """With readings in modern kana made historical. That is slow, so a sample is tried first."""

    def respelt(record: Record) -> Record:
        if (
            not record.kana
            or record.kana_guessed
            or record.unvoiced
            or record.words
            or record.form == "haiku"
        ):
            return record
        return replace(record, kana=in_historical_kana(record.text or "", record.kana, lexicon, record.form))

    sample = records[:: max(len(records) // _SAMPLE, 1)]
    return records if all(respelt(record) == record for record in sample) else list(map(respelt, records))


def _outcome(record: Record, lexicon: Lexicon, shared: dict[Word, Word], with_tokens: bool) -> Outcome:
    try:
        reading = read_record(record, lexicon)
    except HonkaError as error:
        return error.as_message()
    if not reading.kana:
        return Message("row.unreadable", text=reading.text[:20])
    guessed = record.kana_guessed or record.unvoiced
    wording = Wording.of(reading, record.form, bool(record.kana or record.words) and not guessed)
    tokens = tokens_of(reading, lexicon, record.form, record.words or record.tags) if with_tokens else ()
    spoken = spoken_of(reading, record.form)
    if record.words:
        return Read(wording, reading.words, tokens, spoken)
    if guessed or all(word.guessed for word in reading.words):
        return Read(wording, (), tokens, spoken)
    # Words recur, and one object for each saves most of their memory.
    return Read(wording, tuple(shared.setdefault(word, word) for word in reading.words), tokens, spoken)


def as_record(entry: Entry) -> Record:
    wording = entry.wording
    text = entry.provenance.marked_up or wording.text
    return Record(text, form=wording.form, kana=kana_in_lines(wording) if wording.kana_given else None)
