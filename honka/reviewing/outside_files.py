"""Sources that are not loaded, from a spreadsheet. A file never takes back what was said since."""

from pathlib import Path

from honka.engine.index.snapshot import open_snapshot
from honka.errors import HonkaError
from honka.ingest.load.problems import Problems
from honka.message import Message
from honka.reviewing import outside, verdicts
from honka.reviewing.importing import COLUMNS, Imported
from honka.reviewing.named_poems import PoemFinder
from honka.reviewing.pair_files import read_pairs
from honka.schema.poem import Poem
from honka.schema.statements import Connection
from honka.tables.table import Row

_COLUMNS = {
    **COLUMNS,
    "source": (*COLUMNS["source"], "典拠", "本説"),
    "source_text": (*COLUMNS["source_text"], "典拠本文"),
}
RowVerdict = tuple[str, Poem, dict[str, object], dict[str, object]]
"""A row's place, its borrower, its source, and who says what."""


def read_outside(
    db: Connection, path: Path, commentary: str | None, reviewer: str | None, sheet: str | None
) -> list[RowVerdict]:
    """Every row, or an error that lists the faulty ones."""
    found: dict[object, RowVerdict] = {}
    problems = Problems()
    with open_snapshot(db) as snapshot:
        finder = PoemFinder(snapshot)
        for row in read_pairs(path, _COLUMNS, sheet=sheet).rows:
            try:
                _, borrower, source, said = read = _verdict_in(row, finder, db, commentary, reviewer)
                key = borrower.work, source["source_key"], said["citation"] or (said["reviewer"],)
                if (other := found.setdefault(key, read)[3]["verdict"]) != said["verdict"]:
                    raise HonkaError("review.rows_disagree", verdict=other)
            except HonkaError as error:
                problems.messages.append(Message("general.at", place=row.place, fault=error))
    problems.refuse()
    return list(found.values())


def record_outside(db: Connection, rows: list[RowVerdict]) -> Imported:
    """Call it in a transaction. A row that says what its author has said before is not recorded again."""
    changed, outdated = 0, []
    for place, borrower, source, said in rows:
        own = [
            each
            for each in outside.history(db, borrower)
            if outside.source_key(each.source, each.source_text) == source["source_key"]
            and each.citation == said["citation"]
            and (each.citation or each.reviewer == said["reviewer"])
        ]
        alike = [
            each
            for each in own
            if each.verdict == said["verdict"]
            and said["note"] in (None, each.note)
            and source["source_text"] in (None, each.source_text)
        ]
        standing = [each for each in own if not each.undone_at]
        if not alike:
            outside.give(db, borrower, source, said)
            changed += 1
        elif not standing or standing[-1] not in alike:
            author = said["citation"] or said["reviewer"]
            outdated.append(
                Message(
                    "review.row_outdated",
                    place=place,
                    borrower=borrower.id,
                    source=source["source"],
                    author=author,
                )
            )
    return Imported(changed, len(rows) - changed - len(outdated), [], outdated)


def _verdict_in(
    row: Row, finder: PoemFinder, db: Connection, commentary: str | None, reviewer: str | None
) -> RowVerdict:
    if row.fault:
        raise HonkaError("review.row_fault", fault=row.fault)
    if not row.get("borrower") or not row.get("source"):
        raise HonkaError("review.row_incomplete")
    return (
        row.place,
        finder.poem(row.cells["borrower"], row.get("borrower_text")),
        outside.cited(db, row.cells["source"], row.get("source_text")),
        verdicts.said(
            row.get("verdict") or "honka",
            row.get("reviewer") or reviewer,
            row.get("note"),
            row.get("citation") or commentary,
        ),
    )
