"""Writing texts to their tables, by COPY."""

from collections.abc import Collection, Sequence
from typing import Any

from psycopg.types.json import Jsonb

from honka.ingest.load import removed
from honka.ingest.load.changes import Changes
from honka.ingest.load.entries import Entry, Filled, Provenance, VariantRow, Wording
from honka.ingest.record import DETAILS
from honka.schema.bulk import copy_rows, replan
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_ENTRY_COLUMNS = (
    "pk",
    "id",
    "corpus",
    "number",
    "position",
    "work",
    "revision",
    *Wording._fields,
    *DETAILS,
    "extra",
)
_LONGEST_LINE = 200
"""Longer is no line of verse, and may be more than a B-tree can hold."""
_WORTH_ANALYSING = 500


def next_revision(db: Connection) -> int:
    [(revision,)] = db.execute(_SQL["next_revision"])
    return int(revision)


def reserve_pks(db: Connection, count: int) -> list[int]:
    return sorted(pk for (pk,) in db.execute(_SQL["reserve_pks"], [count]))


def write(db: Connection, corpus: str, changes: Changes, revision: int) -> None:
    updated = [new for _, new in changes.updated]
    former_lines = _delete_parts(db, [entry.pk for entry in (*updated, *changes.removed)])
    if changes.removed:
        removed.remember(db, corpus, changes.removed)
        db.execute(_SQL["delete_entries"], [[entry.pk for entry in changes.removed]], prepare=False)
    if changes.moved:
        db.execute(_SQL["move"], [list(changes.moved), list(changes.moved.values())], prepare=False)
    if renumbered := [new.pk for old, new in changes.updated if old.number != new.number]:
        db.execute(_SQL["vacate_ids"], [renumbered], prepare=False)
    if updated:
        db.execute(_SQL["stage_entries"])
        rescored = changes.rescored
        rows = (_row(corpus, each, revision if each.pk in rescored else each.revision) for each in updated)
        copy_rows(db, "staged_entry", _ENTRY_COLUMNS, rows)
        db.execute(_SQL["update_entries"])
        _insert_parts(db, updated)
    if changes.added:
        add(db, corpus, changes.added, revision)
        removed.forget_returned(db, corpus)
    add_lines(db, [entry.pk for entry in (*updated, *changes.added)])
    refilled = [new for old, new in changes.updated if old.filled != new.filled]
    _replace_filled(db, [*refilled, *(entry for entry in changes.added if entry.filled)])
    db.execute(_SQL["drop_unused_lines"], [former_lines], prepare=False)
    analyse(db, len(changes.added) + len(changes.removed))


def add(db: Connection, corpus: str, entries: Sequence[Entry], revision: int) -> None:
    """New texts, without their lines."""
    copy_rows(db, "entry", _ENTRY_COLUMNS, (_row(corpus, entry, revision) for entry in entries))
    replan(db)
    _insert_parts(db, entries)


def add_lines(db: Connection, pks: list[int]) -> None:
    db.execute(_SQL["stage_lines"], {"pks": pks, "longest": _LONGEST_LINE}, prepare=False)
    db.execute(_SQL["insert_lines"])
    replan(db)
    db.execute(_SQL["link_lines"])


def delete(db: Connection, pks: Collection[int]) -> None:
    if pks:
        former_lines = _delete_parts(db, pks)
        db.execute(_SQL["delete_entries"], [list(pks)], prepare=False)
        db.execute(_SQL["drop_unused_lines"], [former_lines], prepare=False)


def _row(corpus: str, entry: Entry, revision: int) -> tuple[Any, ...]:
    ids = entry.pk, f"{corpus}:{entry.number}", corpus, entry.number, entry.position, entry.pk
    details, extra = [entry.details[name] for name in DETAILS], entry.extra
    return *ids, revision, *entry.wording, *details, Jsonb(extra) if extra else None


def _replace_filled(db: Connection, entries: Sequence[Entry]) -> None:
    rows = (
        (entry.pk, name, *(None if value is None else Jsonb(value) for value in values), number)
        for entry in entries
        for name, (*values, number) in entry.filled.items()
    )
    db.execute(_SQL["delete_filled"], [[entry.pk for entry in entries]], prepare=False)
    copy_rows(db, "filled_detail", ("entry", "field", *Filled._fields), rows)


def analyse(db: Connection, written: int) -> None:
    """Autovacuum cannot see this transaction, and the indexes are built inside it."""
    [(known,)] = db.execute(_SQL["entries_last_analysed"])
    if written >= max(_WORTH_ANALYSING, known / 10):
        db.execute(_SQL["analyse"])


def _insert_parts(db: Connection, entries: Sequence[Entry]) -> None:
    copy_rows(db, "provenance", ("entry", *Provenance._fields), ((e.pk, *e.provenance) for e in entries))
    variants = ((e.pk, at, *variant) for e in entries for at, variant in enumerate(e.variants, 1))
    copy_rows(db, "variant", ("entry", "position", *VariantRow._fields), variants)


def _delete_parts(db: Connection, pks: Collection[int]) -> list[int]:
    """Returns the lines that these texts held."""
    return [line for (line,) in db.execute(_SQL["delete_parts"], {"pks": list(pks)}, prepare=False)]
