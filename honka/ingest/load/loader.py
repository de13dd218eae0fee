"""Loading records into a corpus: all of them or none, and nothing if nothing has changed."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from honka.errors import HonkaError
from honka.ingest.copies import grouping
from honka.ingest.load import corpora, numbering, planning, readings, writing
from honka.ingest.load.changes import Changes
from honka.ingest.load.entries import Entry, Incoming, stored_entries
from honka.ingest.load.merging import Merger, filled_in
from honka.ingest.load.names import checked_name
from honka.ingest.load.problems import YEARS, Problems, sound_records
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
    problems: tuple[str, ...] = ()
    """Records that were left out, each with its place."""


def load(
    db: Connection,
    info: CorpusInfo,
    records: Iterable[Record],
    *,
    replace: bool = False,
    skip_bad: bool = False,
) -> LoadReport:
    """Add and update a corpus's texts. The caller holds the lock on loading, and refreshes the indexes.

    Stored texts that the records lack are removed only with `replace`. A bad record fails the whole load,
    unless `skip_bad` leaves it out.
    """
    if info.year is not None and info.year not in YEARS:
        raise HonkaError(f"{info.year} is not a year. Give a year of the Western calendar, such as 1205.")
    with db.transaction():
        former = corpora.stored_info(db, checked_name(info.name))
        corpus = corpora.described_anew(former, info)
        stored = stored_entries(db, info.name)
        lexicon = load_lexicon(db)
        problems = Problems()

        guarded = info.origin == "user" and corpus.origin != "user"
        given = planning.sort_records(sound_records(records, problems), corpus, stored, guarded, problems)
        merger = Merger.of(info, given.texts)
        drafts = planning.identify(
            given.texts, stored, merger, lexicon, problems, corpus=info.name, replacing=replace
        )
        if not skip_bad or not (drafts or given.details):
            problems.refuse()
        if not drafts and not given.details:
            raise HonkaError(f"There is nothing to load into {info.name}. Check that the file holds texts.")

        mentioned = {draft.stored.pk for draft in drafts if draft.stored} | given.details.keys()
        absent = [entry for entry in stored if entry.pk not in mentioned]
        removed = absent if replace and drafts else []
        if removed:
            problems.refuse()  # a row that was skipped must not cost its stored poem
        numbering.give_numbers(drafts, stored, writing.retired_numbers(db, info.name))

        gone = {entry.pk for entry in removed} | (mentioned - given.details.keys())
        others = [
            filled_in(entry, given.details[entry.pk]) if entry.pk in given.details else entry
            for entry in stored
            if entry.pk not in gone
        ]
        entries = _whole_corpus(db, drafts, others, merger, lexicon)
        changes = Changes.between(stored, entries)
        if changes or corpus != former:
            _apply(db, former, corpus, changes)
        if changes.alter_lexicon:
            read_now = {draft.number for draft in drafts if draft.wording}
            unread = [entry for entry in entries if entry.number not in read_now]
            readings.teach(db, info.name, drafts, unread, lexicon)

    updated = sum(new.shown != old.shown for old, new in changes.updated)
    return LoadReport(
        info.name,
        added=len(changes.added),
        updated=updated,
        unchanged=len(mentioned) - updated,
        removed=len(removed),
        kept=len(absent) - len(removed),
        problems=tuple(problems.messages),
    )


def _whole_corpus(
    db: Connection, drafts: Sequence[Incoming], others: Sequence[Entry], merger: Merger, lexicon: Lexicon
) -> list[Entry]:
    """Every text of the corpus as it will be, in order."""
    pks = iter(writing.reserve_pks(db, sum(not draft.stored for draft in drafts)))
    entries = []
    for position, item in enumerate(numbering.in_order(drafts, others), 1):
        if isinstance(item, Entry):
            entry = item
        elif item.stored:
            variants = readings.read_variants(item.record, lexicon, item.stored.variants)
            entry = merger.merged(item, variants, item.stored)
        else:
            entry = merger.new(item, readings.read_variants(item.record, lexicon), next(pks), position)
        entries.append(entry if entry.position == position else dataclasses.replace(entry, position=position))
    return entries


def _apply(db: Connection, former: CorpusInfo | None, corpus: CorpusInfo, changes: Changes) -> None:
    revision = writing.next_revision(db)
    corpora.save_info(db, corpus, revision)
    removed = {entry.pk for entry in changes.removed}
    bereft = grouping.with_copies(db, removed) - removed
    writing.write(db, corpus.name, changes, revision)
    redated = corpora.redate(db, corpus.name, revision) if former and former.year != corpus.year else []
    grouping.regroup(db, grouping.with_copies(db, changes.rescored.union(bereft, redated)), revision)
