"""Who the loaded poets are, whom each draws on, and who draws on them."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from honka.errors import NotFoundError
from honka.ingest.poets.poet import Poet
from honka.reviewing.listing import Selection, list_pairs, where_clause
from honka.reviewing.outside import OutsideSource, list_sources
from honka.reviewing.pair import Pair
from honka.schema.poem import Poem, get_poems, resolve_corpora
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_COLUMNS = ", ".join(f"p.{name}" for name in Poet.__slots__)
_PAIRS_SHOWN = 5
Order = Literal["poems", "born", "reading"]
Side = Literal["borrower", "source"]


@dataclass(frozen=True, slots=True)
class LoadedPoet:
    name: str
    """The standard name, or else the name as given."""
    poems: int
    """Each once with its copies."""
    known: Poet | None
    """The row of the table of poets, if there is one."""


@dataclass(frozen=True, slots=True)
class Honkadori:
    """The stored pairs of the relation honka in which one poet has one side."""

    count: int
    confirmed: int
    best: tuple[Pair, ...]
    poets: dict[str | None, int]
    """How many pairs each poet of the other side has, most first. None stands for those not recorded."""
    themes: dict[tuple[str, str], int]
    """How many go from the source's theme to the borrower's. A poem has the theme of each of its copies."""


@dataclass(frozen=True, slots=True)
class PoetProfile:
    poet: LoadedPoet
    corpora: dict[str, int]
    """How many of the poet's poems each corpus holds, oldest first."""
    sources: Honkadori
    borrowers: Honkadori
    outside_sources: tuple[OutsideSource, ...]


def loaded_poets(db: Connection, name: str | None, corpus: str | None, order: Order) -> list[LoadedPoet]:
    corpora = resolve_corpora(db, [corpus]) if corpus else None
    condition = _SQL["by_any_name"] if name else "true"
    return _loaded(db, condition, order, {"name": name, "corpora": corpora})


def loaded_poet(db: Connection, name: str) -> LoadedPoet:
    """By any name or title that means one person."""
    [(standard,)] = db.execute(_SQL["standard_name"], {"name": name})
    for poet in _loaded(db, "a.poet = %(name)s", "poems", {"name": standard, "corpora": None}):
        return poet
    raise NotFoundError("poets.no_poems", name=name[:100])


def profile(db: Connection, poet: LoadedPoet) -> PoetProfile:
    as_borrower = Selection(borrower_poet=poet.name, exact_poet=True, relation="honka")
    as_source = Selection(source_poet=poet.name, exact_poet=True, relation="honka")
    return PoetProfile(
        poet,
        dict(db.execute(_SQL["corpora"], [poet.name]).fetchall()),
        _honkadori(db, as_borrower, "source"),
        _honkadori(db, as_source, "borrower"),
        tuple(list_sources(db, Selection(borrower_poet=poet.name, exact_poet=True))),
    )


def poems_of(db: Connection, poet: str, corpus: str | None, limit: int | None, offset: int) -> list[Poem]:
    """In the order of the corpora, oldest first. Unless a corpus is named, copies are left out."""
    corpora = resolve_corpora(db, [corpus]) if corpus else None
    chosen = {"name": poet, "corpora": corpora, "limit": limit, "offset": offset}
    pks = [pk for (pk,) in db.execute(_SQL["poems"], chosen, prepare=False)]
    poems = get_poems(db, pks)
    return [poems[pk] for pk in pks if pk in poems]


def _loaded(db: Connection, condition: str, order: Order, values: dict[str, object]) -> list[LoadedPoet]:
    statement = _SQL["poets"].format(columns=_COLUMNS, condition=condition, order=_SQL[f"by_{order}"])
    return [
        LoadedPoet(name, poems, Poet(*row) if row[0] else None)
        for name, poems, *row in db.execute(statement, values, prepare=False)
    ]


def _honkadori(db: Connection, wanted: Selection, other: Side) -> Honkadori:
    """It counts the very pairs that `honka.pairs` lists, so that each number can be opened as a list."""
    where, values = where_clause(db, wanted)
    rows = db.execute(_SQL["pairs"].format(other=other, conditions=where), values, prepare=False).fetchall()
    works = list({work for row in rows for work in row[:2]})
    themes: dict[int, list[str]] = dict(db.execute(_SQL["themes"], [works], prepare=False).fetchall())
    return Honkadori(
        len(rows),
        sum(confirmed for *_, confirmed in rows),
        tuple(list_pairs(db, wanted, _PAIRS_SHOWN)) if rows else (),
        dict(Counter(poet for _, _, poet, _ in rows).most_common()),
        Counter(
            (old, new)
            for borrower, source, *_ in rows
            for old in themes.get(source, ())
            for new in themes.get(borrower, ())
        ),
    )
