"""Loading records into a corpus: all of them or none, and nothing if nothing has changed."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from honka.errors import HonkaError
from honka.ingest.copies import grouping
from honka.ingest.load import corpora, numbering, planning, readings, replies, words, writing
from honka.ingest.load.changes import Changes
from honka.ingest.load.entries import Entry, Incoming, KnownText, details_of, filled_details, stored_entries
from honka.ingest.load.matching import Matcher
from honka.ingest.load.merging import Merger, filled_in, taken_back
from honka.ingest.load.names import checked_name
from honka.ingest.load.new_corpus import fill_corpus
from honka.ingest.load.problems import YEARS, Problems, sound_records
from honka.ingest.load.removed import removed_texts
from honka.ingest.load.spoken import store_spoken
from honka.ingest.record import CorpusInfo, Record
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection
from honka.text.lexicon.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class LoadReport:
    """How many texts a load dealt with in each way."""

    corpus: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    kept: int = 0
    """Stored texts that the records did not mention."""
    renumbered: int = 0
    """Those of the updated that have a new number."""
    overruled: int = 0
    """Details in the records that gave way to ones that a user had filled in."""
    problems: tuple[str, ...] = ()
    """Records that were left out, each with its place."""


def load(
    db: Connection,
    info: CorpusInfo,
    records: Iterable[Record],
    *,
    replace: bool = False,
    skip_bad: bool = False,
    despite_verdicts: bool = False,
    undo: bool = False,
) -> LoadReport:
    """Add and update a corpus's texts. The caller holds the lock on loading, and refreshes the indexes.

    Stored texts that the records lack are removed only with `replace`. A bad record fails the whole load,
    unless `skip_bad` leaves it out. `undo` takes back the details that the records filled in.
    """
    if info.year is not None and info.year not in YEARS:
        raise HonkaError("loading.bad_year", year=info.year)
    with db.transaction():
        former = corpora.stored_info(db, checked_name(info.name))
        corpus = corpora.described_anew(former, info)
        stored = stored_entries(db, info.name)
        lexicon = load_lexicon(db)
        problems = Problems()

        from_user = info.origin == "user"
        guarded = from_user and corpus.origin != "user"
        given = planning.sort_records(sound_records(records, problems), corpus, stored, guarded, problems)

        if undo and given.texts:
            raise HonkaError("loading.undo_needs_details")
        gone_before = removed_texts(db, info.name)
        if not stored and not gone_before:
            added = fill_corpus(db, corpus, given.texts, lexicon, problems, skip_bad=skip_bad)
            return LoadReport(info.name, added=added, problems=tuple(problems.messages))

        texts = list(planning.incoming(given.texts, from_user))
        merger = Merger.of(texts, from_user, filled_details(db, info.name) if gone_before else {})
        matcher = Matcher(texts, stored, replacing=replace, from_user=from_user)
        matcher.match_unchanged()
        planning.read_changed(texts, merger, lexicon, problems, info.name)
        matcher.match_changed(gone_before)
        planning.keep_given_readings(texts, merger, lexicon)
        displaced = [] if replace else planning.displace(texts, stored, problems, info.name)
        texts = [each for each in texts if not each.refused]
        problems.refuse_load(info.name, skip_bad=skip_bad, is_empty=not texts and not given.details)

        matched = {each.stored.pk for each in texts if each.stored}
        absent = [entry for entry in stored if entry.pk not in matched and entry.pk not in given.details]
        removed = absent if replace and texts else displaced
        if removed:
            problems.refuse()  # a row that was skipped must not cost its stored poem
            if from_user and not despite_verdicts:
                corpora.check_unspoken_of(db, info.name, removed)
        gone = matched.union(entry.pk for entry in removed)
        others = [entry for entry in stored if entry.pk not in gone]
        numbering.give_numbers(texts, others, [*gone_before, *map(KnownText.of, stored)])

        fill = taken_back if undo else filled_in
        entries = [
            fill(entry, given.details[entry.pk]) if entry.pk in given.details else entry
            for entry in _whole_corpus(db, texts, others, stored, merger, lexicon)
        ]
        changes = Changes.between(stored, entries)
        if changes or corpus != former:
            apply_changes(db, former, corpus, changes)
        pks = {entry.number: entry.pk for entry in entries}
        found = [(pks[each.number], each.read, each.tokens) for each in texts if each.number and each.wording]
        if found or removed:
            words.store_words(db, [(pk, read.text, read.kana, tokens) for pk, read, tokens in found])
            words.count_words(db, [info.name])
            store_spoken(
                db, {pks[each.number]: each.spoken for each in texts if each.number and each.wording}
            )
        if changes.alter_lexicon:
            read_now = {each.number for each in texts if each.wording}
            unread = [entry for entry in entries if entry.number not in read_now]
            readings.teach(db, info.name, texts, unread, lexicon)

    updated = sum(new.shown != old.shown for old, new in changes.updated)
    return LoadReport(
        info.name,
        added=len(changes.added),
        updated=updated,
        unchanged=len(stored) - len(absent) - updated,
        removed=len(removed),
        kept=len(absent) - len(removed),
        renumbered=sum(new.number != old.number for old, new in changes.updated),
        overruled=_overruled(texts, given.details, entries),
        problems=tuple(problems.messages),
    )


def _whole_corpus(
    db: Connection,
    texts: Sequence[Incoming],
    others: Sequence[Entry],
    stored: Sequence[Entry],
    merger: Merger,
    lexicon: Lexicon,
) -> Iterator[Entry]:
    """Every text of the corpus as it will be, in order."""
    pks = iter(writing.reserve_pks(db, sum(not each.known for each in texts)))
    numbers = {each.known.pk: each.number for each in texts if each.known and each.number}
    new = replies.new_numbers(stored, numbers | {entry.pk: entry.number for entry in others})
    merger = dataclasses.replace(
        merger, filled={pk: replies.filled_following(each, new) for pk, each in merger.filled.items()}
    )
    for position, item in enumerate(numbering.in_order(texts, others), 1):
        if isinstance(item, Entry):
            entry = replies.following(item, new)
        elif item.stored:
            variants = readings.read_variants(item.record, lexicon, item.stored.variants)
            entry = merger.merged(item, variants, replies.following(item.stored, new))
        else:
            pk = item.known.pk if item.known else next(pks)
            entry = merger.new(item, readings.read_variants(item.record, lexicon), pk, position)
        yield entry if entry.position == position else dataclasses.replace(entry, position=position)


def _overruled(texts: Iterable[Incoming], details: Mapping[int, Record], entries: Sequence[Entry]) -> int:
    by_number = {each.number: each.record for each in texts}
    exported = {pk: record for pk, record in details.items() if record.text}
    return sum(
        details_of(record).get(name) not in (None, detail.value)
        for entry in entries
        if entry.filled and (record := by_number.get(entry.number) or exported.get(entry.pk))
        for name, detail in entry.filled.items()
        if name != "date"
    )


def apply_changes(db: Connection, former: CorpusInfo | None, corpus: CorpusInfo, changes: Changes) -> None:
    revision = writing.next_revision(db)
    corpora.save_info(db, corpus, revision)
    removed = {entry.pk for entry in changes.removed}
    bereft = grouping.with_copies(db, removed) - removed
    writing.write(db, corpus.name, changes, revision)
    redated = corpora.redate(db, corpus.name, revision) if former and former.year != corpus.year else []
    grouping.regroup(db, changes.rescored.union(bereft, redated), revision)
