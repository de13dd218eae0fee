"""Verdicts and known pairs from a spreadsheet."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from honka.engine.index.snapshot import IndexSnapshot, open_snapshot
from honka.engine.query import parse_query
from honka.errors import HonkaError, NotFoundError
from honka.ingest.load.problems import Problems
from honka.reviewing import verdicts
from honka.schema.locks import Lock, take
from honka.schema.poem import Poem, find_poem
from honka.schema.statements import Connection, statements_beside
from honka.tables.table import Row, read_table
from honka.text.cells import printable

_SQL = statements_beside(__file__)
_COLUMNS = {
    "borrower": ("query", "passage", "borrower id", "本歌取り", "本歌取", "本歌取り歌", "派生歌"),
    "source": ("sources", "honka", "source id", "本歌", "引歌"),
    "verdict": ("判定",),
    "reviewer": ("by", "name", "判定者"),
    "note": ("notes", "comment", "備考", "注", "メモ"),
    "citation": ("cited from", "reference", "出典", "文献"),
}
# A comma parts ids, but may stand inside a poem's text.
_BETWEEN_IDS = re.compile(r"(?<=[\da-z])\s*[,;、，；]\s*|(?<=\d)\s+(?=\S+:)")


@dataclass(frozen=True, slots=True)
class Imported:
    changed: int
    """How many pairs were recorded, or taken back."""
    unchanged: int
    problems: list[str]
    """The rows that were left out."""


class _Entry(NamedTuple):
    borrower: Poem
    source: Poem
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None


def import_file(
    db: Connection,
    path: Path,
    *,
    known: bool,
    reviewer: str | None,
    sheet: str | None,
    skip_bad: bool,
    undo: bool,
) -> Imported:
    """All or nothing. A row that says what is already recorded is not recorded again."""
    required = ("borrower", "source") if known else ("borrower", "source", "verdict")
    table = read_table(path, _COLUMNS, required=required, sheet=sheet)
    entries: dict[tuple[int, int, str | None], _Entry] = {}
    problems = Problems()
    with open_snapshot(db) as snapshot:
        find = cache(partial(_named, snapshot))
        for row in table.rows:
            try:
                for entry in list(_entries(row, find, reviewer, printable(path.name) if known else None)):
                    key = _work(db, entry.borrower), _work(db, entry.source), entry.citation
                    if (other := entries.setdefault(key, entry)).verdict != entry.verdict:
                        raise HonkaError(
                            f"An earlier row calls this pair {other.verdict}. Keep one of the two."
                        )
            except HonkaError as error:
                problems.messages.append(printable(f"{row.place}: {error}"))
    if problems.messages and not skip_bad:
        problems.messages.insert(0, "(--skip-bad-rows leaves such rows out.)")
        problems.refuse()

    with db.transaction():
        take(db, Lock.IMPORT)
        recorded = {tuple(row[1:]): row[0] for row in db.execute(_SQL["known" if known else "standing"])}
        numbers = [recorded.get((*key, entry.verdict, entry.note)) for key, entry in entries.items()]
        if undo:
            changed = [verdicts.undo(db, number) for number in numbers if number]
        else:
            new = (entry for entry, number in zip(entries.values(), numbers, strict=True) if not number)
            changed = [verdicts.give(db, *entry) for entry in new]
    return Imported(len(changed), len(entries) - len(changed), problems.messages)


def _entries(
    row: Row, find: Callable[[str], Poem], reviewer: str | None, citation: str | None
) -> Iterator[_Entry]:
    """`citation` is the default for a known pair, and None in a file of the user's own verdicts."""
    if row.fault:
        raise HonkaError(row.fault)
    verdict = row.get("verdict") or ("honka" if citation else None)
    if not verdict:
        return
    borrower, sources = row.get("borrower"), row.get("source")
    if not borrower or not sources:
        raise HonkaError("A row needs both a borrower and a source. Fill it in or remove it.")
    said = (
        verdicts.verdict_named(verdict),
        verdicts.reviewer_named(reviewer or row.get("reviewer")),
        verdicts.checked("note", row.get("note")),
        citation and verdicts.checked("citation", row.get("citation") or citation),
    )
    for source in filter(None, _BETWEEN_IDS.split(sources)):
        verdicts.check_pair(find(borrower), find(source))
        yield _Entry(find(borrower), find(source), *said)


def _named(snapshot: IndexSnapshot, typed: str) -> Poem:
    """The text with this id, or the loaded poem that this is the text of."""
    if "\0" in typed:
        raise HonkaError("A cell holds a NUL character. Remove it.")
    poem = find_poem(snapshot.db, typed) or parse_query(snapshot, typed).poem
    if poem is None:
        raise NotFoundError(
            f"{typed[:40]} is not a loaded poem. Load it with `honka ingest`, or give its id."
        )
    return poem


def _work(db: Connection, poem: Poem) -> int:
    if not poem.also_in:
        return poem.pk
    [(work,)] = db.execute("SELECT work FROM entry WHERE pk = %s", [poem.pk])
    return int(work)
