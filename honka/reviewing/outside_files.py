"""A table of sources, loaded or not. A file never takes back what was said after it was written."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from honka.engine.index.snapshot import open_snapshot
from honka.errors import HonkaError
from honka.ingest.load.problems import Problems
from honka.message import Message
from honka.progress import track
from honka.reviewing import outside, verdicts
from honka.reviewing.importing import COLUMNS, Imported, RowVerdict, note_words, recorded_from
from honka.reviewing.named_poems import PoemFinder
from honka.reviewing.outside import Cited, OutsideVerdict
from honka.reviewing.pair_files import read_pairs
from honka.reviewing.verdicts import Said
from honka.schema.poem import Poem
from honka.schema.statements import Connection
from honka.tables.input_file import InputFile
from honka.tables.table import Row

_COLUMNS = {
    **COLUMNS,
    "source": (*COLUMNS["source"], "典拠", "本説"),
    "source_text": (*COLUMNS["source_text"], "典拠本文"),
}


class OutsideRow(NamedTuple):
    place: str
    borrower: Poem
    source: Cited
    said: Said


def read_sources(
    db: Connection, file: Path | InputFile, commentary: str | None, reviewer: str | None, sheet: str | None
) -> tuple[list[RowVerdict], list[OutsideRow]]:
    """The rows whose source is loaded and the others, each once, or else an error that lists the faulty."""
    found: dict[object, tuple[RowVerdict | OutsideRow, Said]] = {}
    problems = Problems()
    with open_snapshot(db) as snapshot:
        finder = PoemFinder(snapshot)
        for row in track(list(read_pairs(file, _COLUMNS, sheet=sheet).rows), "Reading rows"):
            try:
                said = _said_in(row, commentary, reviewer)
                read = _row(db, finder, row, said)
                source = read.source.key if isinstance(read, OutsideRow) else read.source.work
                _, other = found.setdefault((read.borrower.work, source, _author(said)), (read, said))
                if other.verdict != said.verdict:
                    raise HonkaError("review.rows_disagree", verdict=other.verdict)
            except HonkaError as error:
                problems.messages.append(Message("general.at", place=row.place, fault=error))
    problems.refuse()
    rows = [row for row, _ in found.values()]
    return [r for r in rows if isinstance(r, RowVerdict)], [r for r in rows if isinstance(r, OutsideRow)]


def record_outside(db: Connection, rows: list[OutsideRow], file: str, *, undo: bool) -> Imported:
    """Call it in a transaction. A row that says what its author has said before is not recorded again."""
    histories, files = defaultdict(list), outside.files(db)
    for each in outside.history(db):
        key = outside.source_key(each.source, each.source_text)
        histories[each.borrower, key].append(each)
    changed, outdated = 0, []
    for row in rows:
        ids = (row.borrower.id, *row.borrower.also_in)
        every = [each for id in ids for each in histories[id, row.source.key]]
        own = [each for each in every if _author(each) == _author(row.said)]
        # An export shows the source's words beside each opinion, whoever gave them.
        words_are_new = row.source.text and all(
            note_words(row.source.text) != note_words(each.source_text) for each in every
        )
        standing = sorted((each for each in own if not each.undone_at), key=lambda each: each.number)
        # A commentary that was taken back as a whole may be imported again.
        alike = [
            each
            for each in own
            if _says(row, each) and not words_are_new and not (each.undone_at and each.citation)
        ]
        if undo:
            same = {each.number: files[each.number] for each in standing if each.verdict == row.said.verdict}
            numbers, left = recorded_from(file, same, row.place)
            outdated += left
            for number in numbers:
                outside.undo(db, number, None)
            changed += bool(numbers)
        elif not alike:
            outside.give(db, row.borrower, row.source, row.said, file)
            changed += 1
        elif not standing or standing[-1] not in alike:
            outdated.append(
                Message(
                    "review.row_outdated",
                    place=row.place,
                    borrower=row.borrower.id,
                    source=row.source.name,
                    author=_author(row.said)[1],
                )
            )
    return Imported(changed, len(rows) - changed - len(outdated), [], outdated)


def _said_in(row: Row, commentary: str | None, reviewer: str | None) -> Said:
    if row.fault:
        raise HonkaError("review.row_fault", fault=row.fault)
    if not row.get("borrower") or not row.get("source"):
        raise HonkaError("review.row_incomplete")
    return verdicts.said(
        row.get("verdict") or "honka",
        row.get("reviewer") or reviewer,
        row.get("note"),
        row.get("citation") or commentary,
    )


def _row(db: Connection, finder: PoemFinder, row: Row, said: Said) -> RowVerdict | OutsideRow:
    named, texts = (
        (row.cells["borrower"], row.cells["source"]),
        (row.get("borrower_text"), row.get("source_text")),
    )
    if outside.loaded_poem(db, named[1]):
        borrower, source = finder.pair(named, texts)
        verdicts.check_pair(borrower, source, said.verdict)
        return RowVerdict(row.place, borrower, source, *said, None, None)
    return OutsideRow(row.place, finder.poem(named[0], texts[0]), outside.cited(db, named[1], texts[1]), said)


def _author(said: Said | OutsideVerdict) -> tuple[bool, str]:
    return verdicts.author_of(said.reviewer, said.citation)


def _says(row: OutsideRow, earlier: OutsideVerdict) -> bool:
    note = row.said.note
    return row.said.verdict == earlier.verdict and (not note or note_words(note) == note_words(earlier.note))
