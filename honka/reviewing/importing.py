"""Verdicts and known pairs from a spreadsheet. A file never takes back what was said after it was written."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from honka.engine.index.snapshot import open_snapshot
from honka.errors import HonkaError
from honka.ingest.load.problems import Problems
from honka.message import Message
from honka.reviewing import verdicts
from honka.reviewing.named_poems import PoemFinder
from honka.reviewing.pair_files import PAIR_COLUMNS, pair_in, read_pairs
from honka.schema.poem import Poem
from honka.schema.statements import Connection, statements_beside
from honka.tables.table import Row
from honka.text.cells import printable

_SQL = statements_beside(__file__)
COLUMNS = {
    "borrower": (*PAIR_COLUMNS["borrower"], "passage", "borrower id", "passage id", "一節"),
    "source": (*PAIR_COLUMNS["source"], "source id"),
    "verdict": ("判定",),
    "reviewer": ("by", "name", "判定者"),
    "note": ("notes", "comment", "備考", "注", "メモ"),
    "citation": ("cited from", "reference", "commentary", "出典", "文献", "注釈書"),
    "borrower_text": ("passage text", "本歌取り本文", "一節本文"),
    "source_text": ("本歌本文", "引歌本文"),
    "verdict_number": (),
}


@dataclass(frozen=True, slots=True)
class Imported:
    changed: int
    """How many pairs were recorded, or taken back."""
    unchanged: int
    problems: list[str]
    """The rows that were left out."""
    outdated: Sequence[str] = ()
    """The rows that a later verdict has replaced or, in an undo, that this file did not record."""


class RowVerdict(NamedTuple):
    place: str
    borrower: Poem
    source: Poem
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None
    named_in_row: str | None
    """The row's reviewer, which --by overrides only if the row has been changed."""
    exported: int | None
    """The number of the verdict that the row showed in its export, or 0. None if the file does not say."""

    @property
    def author(self) -> tuple[bool, str]:
        return verdicts.author_of(self.reviewer, self.citation)


class _Earlier(NamedTuple):
    number: int
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None
    undone: bool
    file: str | None


def read_verdicts(
    db: Connection, path: Path, *, known: bool, reviewer: str | None, sheet: str | None, skip_bad: bool
) -> tuple[list[RowVerdict], list[str]]:
    """A file's verdicts, each once, and the problems of the rows that were skipped."""
    table = read_pairs(path, COLUMNS, required=() if known else ("verdict",), sheet=sheet)
    citation = printable(path.name) if known else None
    found: dict[object, RowVerdict] = {}
    problems = Problems()
    with open_snapshot(db) as snapshot:
        finder = PoemFinder(snapshot)
        for row in table.rows:
            try:
                for said in list(
                    _verdicts_in(row, finder, reviewer, citation, "verdict_number" in table.headers)
                ):
                    other = found.setdefault(
                        (*verdicts.pair_key(said.borrower, said.source), said.author), said
                    )
                    if other.verdict != said.verdict:
                        raise HonkaError("review.rows_disagree", verdict=other.verdict)
            except HonkaError as error:
                problems.messages.append(Message("general.at", place=row.place, fault=error))
    if problems.messages and not skip_bad:
        problems.messages.insert(0, Message("review.can_skip_rows"))
        problems.refuse()
    return list(found.values()), problems.messages


def record(
    db: Connection, rows: Sequence[RowVerdict], problems: list[str], file: str, *, undo: bool
) -> Imported:
    """Call it in a transaction. A row that says what is already recorded is not recorded again."""
    histories = defaultdict(list)
    for *key, number, verdict, reviewer, note, citation, undone, its_file in db.execute(_SQL["history"]):
        histories[tuple(key)].append(_Earlier(number, verdict, reviewer, note, citation, undone, its_file))
    changed, outdated = 0, []
    for row in rows:
        history = histories[verdicts.pair_key(row.borrower, row.source)]
        own = [each for each in history if verdicts.author_of(each.reviewer, each.citation) == row.author]
        standing = next((each for each in reversed(own) if not each.undone), None)
        if undo:
            alike = {
                each.number: each.file for each in own if not each.undone and each.verdict == row.verdict
            }
            numbers, left = recorded_from(file, alike, row.place)
            outdated += left
            for number in numbers:
                verdicts.undo(db, number)
            changed += bool(numbers)
        elif (standing and _says(row, standing)) or _shows_another(row, history, own):
            pass
        elif _is_outdated(row, own, standing):
            outdated.append(
                Message(
                    "review.row_outdated",
                    place=row.place,
                    borrower=row.borrower.id,
                    source=row.source.id,
                    author=row.author[1],
                )
            )
        else:
            note = row.note or (standing.note if standing and row.exported is None else None)
            said = verdicts.Said(row.verdict, row.reviewer, note, row.citation)
            verdicts.give(db, row.borrower, row.source, said, file)
            changed += 1
    return Imported(changed, len(rows) - changed - len(outdated), problems, outdated)


def recorded_from(file: str, alike: Mapping[int, str | None], place: str) -> tuple[list[int], list[Message]]:
    """Of the verdicts like a row, by number with their files: those from this file, or else why they stay."""
    # Release 0.1.0 did not keep the file's name.
    numbers = [number for number, its_file in alike.items() if its_file in (file, "")]
    if numbers or not alike:
        return numbers, []
    if other := alike[max(alike)]:
        return [], [Message("review.row_from_other_file", place=place, file=other)]
    return [], [Message("review.row_given_by_hand", place=place)]


def _says(row: RowVerdict, earlier: _Earlier) -> bool:
    """Only in an export does an empty note mean that there is none."""
    silent = row.note is None and row.exported is None
    return row.verdict == earlier.verdict and (silent or note_words(row.note) == note_words(earlier.note))


def note_words(note: str | None) -> list[str]:
    """A spreadsheet changes line ends."""
    return (note or "").split()


def _shows_another(row: RowVerdict, history: Sequence[_Earlier], own: Sequence[_Earlier]) -> bool:
    """Whether it is an export's row that nobody has touched, with a colleague's or a commentary's verdict."""
    return not row.citation and any(
        each.reviewer == row.named_in_row
        and each not in own
        and _says(row, each)
        and row.exported in (None, each.number)
        for each in history
    )


def _is_outdated(row: RowVerdict, own: Sequence[_Earlier], standing: _Earlier | None) -> bool:
    if row.exported is not None and standing and standing.number > row.exported:
        return True
    # A commentary that was taken back as a whole may be imported again.
    replaced = [
        each for each in own if not (each.undone and each.citation) and each.number >= (row.exported or 0)
    ]
    return any(_says(row, each) for each in replaced)


def _verdicts_in(
    row: Row, finder: PoemFinder, reviewer: str | None, citation: str | None, is_export: bool
) -> Iterator[RowVerdict]:
    """`citation` is the default for a known pair, and None in a file of the user's own verdicts."""
    if row.fault:
        raise HonkaError("review.row_fault", fault=row.fault)
    verdict = row.get("verdict") or ("honka" if citation else None)
    if not verdict:
        return
    borrower, sources = pair_in(row)
    number = (row.get("verdict_number") or "0").removesuffix(".0")
    exported = int(number) if is_export and number.isdecimal() else None
    cited = citation and (row.get("citation") or citation)
    said = verdicts.said(verdict, reviewer or row.get("reviewer"), row.get("note"), cited)
    for source in sources:
        texts = row.get("borrower_text"), row.get("source_text") if len(sources) == 1 else None
        poems = finder.pair((borrower, source), texts)
        verdicts.check_pair(*poems, said.verdict)
        yield RowVerdict(row.place, poems[0], poems[1], *said, row.get("reviewer"), exported)
