"""The poets in the database: users' own rows, and the table in force that is made from them and honka's."""

from collections.abc import Sequence
from dataclasses import astuple, replace

from honka.errors import NotFoundError
from honka.ingest.poets.poet import Poet, shipped_digest, shipped_poets
from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_COLUMNS = Poet.__slots__
_OWN_COLUMNS = _COLUMNS[:-2]


def store_own(db: Connection, poets: Sequence[Poet]) -> None:
    """Add these, each in the place of an earlier row of the same name."""
    db.execute("DELETE FROM own_poet WHERE name = ANY(%s)", [[poet.name for poet in poets]])
    copy_rows(db, "own_poet", _OWN_COLUMNS, (astuple(poet)[:-2] for poet in poets))


def remove_own(db: Connection, names: Sequence[str]) -> int:
    """Remove the users' rows for these poets, or all of them if none is named."""
    if not names:
        return db.execute("DELETE FROM own_poet").rowcount
    found: dict[str, str | None] = dict(db.execute(_SQL["own_named"], [list(names)]).fetchall())
    if missing := [name for name, own in found.items() if own is None]:
        raise NotFoundError("poets.not_own", name=missing[0][:100])
    return db.execute("DELETE FROM own_poet WHERE name = ANY(%s)", [list(found.values())]).rowcount


def poets_in_force(db: Connection) -> dict[str, Poet]:
    return {row[0]: Poet(*row) for row in db.execute(f"SELECT {', '.join(_COLUMNS)} FROM poet")}


def find_poets(db: Connection, name: str | None, own: bool) -> list[Poet]:
    statement = _SQL["find"].format(columns=", ".join(_COLUMNS))
    return [Poet(*row) for row in db.execute(statement, {"name": name, "own": own})]


def refresh_poets(db: Connection) -> bool:
    """Remake the table in force if honka's or the users' has changed, and say whether it had."""
    if not db.execute(_SQL["stamp"], [shipped_digest()]).rowcount:
        return False
    poets = {poet.name: poet for poet in shipped_poets()}
    _write(db, list(poets.values()))
    if own := db.execute(_SQL["own"].format(columns=", ".join(_OWN_COLUMNS))).fetchall():
        _write(db, _overlaid(poets, [(Poet(*row), called) for *row, called in own]))
    db.execute("ANALYZE poet, poet_name")
    return True


def _overlaid(shipped: dict[str, Poet], own: list[tuple[Poet, str | None]]) -> list[Poet]:
    """Each of a user's poets comes with the shipped poet who bears its name, if one does."""
    poets = []
    for poet, called in sorted(own, key=lambda each: each[0].name not in shipped):
        known = shipped.get(poet.name) or shipped.get(called or "")
        if known and (known.name == poet.name or _may_be_one(poet, known)):
            poets.append(_merged(poet, shipped.pop(known.name)))
        else:
            poets.append(poet)
    return [*shipped.values(), *poets]


def _may_be_one(own: Poet, known: Poet) -> bool:
    if own.born and own.died and known.born and known.died:
        return own.born <= known.died and known.born <= own.died
    return True


def _merged(own: Poet, known: Poet) -> Poet:
    """The user's row, with whatever it leaves out from honka's."""
    names = dict.fromkeys([*own.other_names, known.name, *known.other_names])
    return replace(
        own if own.born else known,
        name=own.name,
        reading=own.reading or known.reading,
        other_names=[name for name in names if name != own.name],
        kind="person" if own.born and known.kind != "collection" else known.kind,
        origin=own.origin,
    )


def _write(db: Connection, poets: list[Poet]) -> None:
    db.execute("DELETE FROM poet_name; DELETE FROM poet")
    copy_rows(db, "poet", _COLUMNS, map(astuple, poets))
    names = [(name, corpus, poet.name) for poet in poets for name, corpus in poet.names()]
    db.execute(_SQL["add_names"], list(map(list, zip(*names, strict=True))))
