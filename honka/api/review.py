"""Listing the pairs that scans have found, and judging them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from honka.api.session import changing, session
from honka.errors import HonkaError
from honka.ingest.copies.grouping import regroup
from honka.ingest.load.writing import next_revision
from honka.message import Message
from honka.reviewing import listing
from honka.reviewing import verdicts as ledger
from honka.reviewing.chronology import against_dates
from honka.reviewing.importing import Imported, read_verdicts, record
from honka.reviewing.listing import Selection
from honka.reviewing.outside_files import read_sources, record_outside
from honka.reviewing.pair import Pair
from honka.reviewing.relations import ALL
from honka.reviewing.verdicts import Verdict
from honka.schema.locks import Lock, take
from honka.schema.poem import Poem, get_poem
from honka.schema.statements import Connection
from honka.tables.input_file import InputFile
from honka.text.cells import printable


def pairs(*, limit: int | None = None, offset: int = 0, **selection: Any) -> list[Pair]:
    """Stored pairs, best first. The keywords are the fields of `honka.Selection`."""
    return list(iter_pairs(limit=limit, offset=offset, **selection))


def iter_pairs(*, limit: int | None = None, offset: int = 0, **selection: Any) -> Iterator[Pair]:
    """The same as `pairs`, without holding them all in memory."""
    with session() as db:
        yield from listing.list_pairs(db, Selection(**selection), limit, offset)


def count_pairs(**selection: Any) -> int:
    with session() as db:
        return listing.count_pairs(db, Selection(**selection))


def total_weight(**selection: Any) -> float:
    """What these pairs count for on the map, in all."""
    with session() as db:
        return listing.total_weight(db, Selection(**selection))


def pair(borrower: str, source: str) -> Pair | None:
    """The stored pair or quotation of these two texts or their copies, of any relation, if there is one."""
    with session() as db:
        poems = get_poem(db, borrower), get_poem(db, source)
        kind = "quotation" if poems[0].form == "prose" else None
        wanted = Selection(borrower=borrower, source=source, kind=kind, relation=ALL)
        found = list(listing.list_pairs(db, wanted, None))
    return next((p for p in found if ledger.pair_key(p.borrower, p.source) == ledger.pair_key(*poems)), None)


def quotations(
    *,
    of: str | None = None,
    passages: str | Sequence[str] | None = None,
    limit: int | None = None,
    offset: int = 0,
    **selection: Any,
) -> list[Pair]:
    """Stored quotations `of` a poem, or in some `passages`, best first. A pair's borrower is the passage."""
    return pairs(kind="quotation", source=of, borrower=passages, limit=limit, offset=offset, **selection)


def review_queue(count: int = 20, *, offset: int = 0, **selection: Any) -> tuple[list[Pair], int]:
    """The best pairs that have no verdict and are not known, and how many such there are.

    They are honkadori, unless `relation` or `kind` asks for others.
    """
    kind = None if selection.get("relation") else "borrowing"
    selection = {"kind": kind, "verdict": "none", "known": False} | selection
    return pairs(limit=count, offset=offset, **selection), count_pairs(**selection)


def relations_note() -> Message | None:
    """A note to scan again, while stored pairs from release 0.1.0 have no relation."""
    with session() as db:
        return Message("pairs.unassessed") if listing.has_unassessed(db) else None


def review(
    borrower: str,
    source: str,
    verdict: str,
    *,
    reviewer: str | None = None,
    note: str | None = None,
    commentary: str | None = None,
) -> Verdict:
    """Judge two loaded texts as honka, related, variant, exchange, rejected or unsure.

    It replaces only this reviewer's verdict, who is by default HONKA_REVIEWER, or else the login name.
    With a `commentary` it is that book's opinion, which replaces only the book's own.
    `variant` makes two poems copies of one, and any other verdict but `unsure` parts two copies.
    """
    with session() as db:
        poems = get_poem(db, borrower), get_poem(db, source)
        said = ledger.said(verdict, reviewer, note, commentary)
        with _judging(db, [(*poems, said.verdict)]):
            return ledger.give(db, *poems, said)


def dates_note(borrower: str, source: str) -> Message | None:
    """A warning, if the dates speak against the one text's borrowing from the other."""
    with session() as db:
        return against_dates(get_poem(db, borrower), get_poem(db, source))


def undo_review(
    borrower: str | None = None,
    source: str | None = None,
    *,
    number: int | None = None,
    reviewer: str | None = None,
    commentary: str | None = None,
) -> Verdict:
    """Take a verdict back, so that its reviewer's one before it stands again, and return it.

    It is the reviewer's on a pair, the one with a `number`, or else their latest. With a `reviewer`, it is
    never anyone else's. On a pair, `commentary` asks for that book's opinion.
    """
    with session() as db:
        given = ledger.to_undo(db, _both(db, borrower, source) or number, reviewer, commentary)
        poems = ledger.poems_of(db, given.number)
        with _judging(db, [(*poems, given.verdict)] if poems else []):
            return ledger.undo(db, given.number)


def verdicts(borrower: str | None = None, source: str | None = None) -> list[Verdict]:
    """The history of a pair, or every verdict ever given, oldest first."""
    with session() as db:
        return ledger.history(db, _both(db, borrower, source))


def import_verdicts(
    path: str | Path,
    *,
    known: bool = False,
    reviewer: str | None = None,
    sheet: str | None = None,
    skip_bad_rows: bool = False,
    undo: bool = False,
) -> Imported:
    """Record the rows of a table with the columns borrower, source and verdict, all or none.

    With `known` they are pairs from scholarship, honka unless a verdict says otherwise, and never count as
    new. `undo` takes such an import back.
    """
    if undo and not known:
        raise HonkaError("review.undo_file")
    with session() as db:
        rows, problems = read_verdicts(
            db, Path(path), known=known, reviewer=reviewer, sheet=sheet, skip_bad=skip_bad_rows
        )
        with _judging(db, [(row.borrower, row.source, row.verdict) for row in rows]):
            take(db, Lock.IMPORT)
            return record(db, rows, problems, printable(Path(path).name), undo=undo)


def import_sources(
    path: str | Path | InputFile,
    *,
    commentary: str | None = None,
    reviewer: str | None = None,
    sheet: str | None = None,
    undo: bool = False,
) -> Imported:
    """Record a table with the columns borrower and source, all or none. `undo` takes it back.

    A source that names a loaded poem gets a verdict, and any other is recorded as an outside source.
    The table may have source_text, verdict, commentary, reviewer and note too.
    """
    with session() as db:
        file = path if isinstance(path, InputFile) else Path(path)
        on_pairs, others = read_sources(db, file, commentary, reviewer, sheet)
        with _judging(db, [(row.borrower, row.source, row.verdict) for row in on_pairs]):
            take(db, Lock.IMPORT)
            name = printable(file.name)
            loaded = record(db, on_pairs, [], name, undo=undo)
            outside = record_outside(db, others, name, undo=undo)
    outdated = [*loaded.outdated, *outside.outdated]
    return Imported(loaded.changed + outside.changed, loaded.unchanged + outside.unchanged, [], outdated)


@contextmanager
def _judging(db: Connection, judged: Sequence[tuple[Poem, Poem, str]]) -> Iterator[None]:
    """One transaction. Verdicts that may join or part copies change the index too, and so wait for loads."""
    touched = {poem.pk for each in judged if ledger.bears_on_copies(db, *each) for poem in each[:2]}
    with changing(db) if touched else db.transaction():
        yield
        if touched:
            regroup(db, touched, next_revision(db))


def _both(db: Connection, borrower: str | None, source: str | None) -> tuple[Poem, Poem] | None:
    if borrower is None and source is None:
        return None
    if borrower is None or source is None:
        raise HonkaError("review.half_a_pair")
    return get_poem(db, borrower), get_poem(db, source)
