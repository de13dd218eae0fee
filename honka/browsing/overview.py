"""The stored borrowings as a whole: between anthologies, and by source."""

from dataclasses import dataclass
from typing import Any

from honka.browsing.texts import corpora_by_name
from honka.ingest.load.corpora import Corpus
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)

_summed: dict[str, list[Any]] = {}


@dataclass(frozen=True, slots=True)
class Flow:
    """How much one corpus borrows from another."""

    borrower: str
    source: str
    expected: float
    """The sum of the pairs' probabilities, in which a confirmed pair counts 1 and a rejected one 0."""
    rate: float
    """`expected` for each 100 poems or verses of the borrower."""
    confirmed: int


@dataclass(frozen=True, slots=True)
class HeatMap:
    borrowers: tuple[Corpus, ...]
    """Oldest first."""
    sources: tuple[Corpus, ...]
    flows: tuple[Flow, ...]


@dataclass(frozen=True, slots=True)
class BorrowedPoem:
    id: str
    poet: str | None
    text: str
    expected: float
    confirmed: int


def heat_map(db: Connection) -> HeatMap:
    rows = [(borrower, source, *rest) for borrower, source, work, _, *rest in _totals(db) if work is None]
    corpora = corpora_by_name(db)
    flows = [
        Flow(
            borrower,
            source,
            expected,
            round(100 * expected / (corpora[borrower].poems + corpora[borrower].haiku), 2),
            confirmed,
        )
        for borrower, source, expected, confirmed in rows
        if borrower in corpora and source in corpora
    ]
    borrowers, sources = {flow.borrower for flow in flows}, {flow.source for flow in flows}
    return HeatMap(
        tuple(corpus for name, corpus in corpora.items() if name in borrowers),
        tuple(corpus for name, corpus in corpora.items() if name in sources),
        tuple(flows),
    )


def most_borrowed(db: Connection, count: int) -> list[BorrowedPoem]:
    rows = sorted((row[3:] for row in _totals(db) if row[2] is not None), key=lambda row: -row[1])
    if not rows[:count]:
        return []
    # With those that tie for the last place, which the id settles.
    best = [row for row in rows if row[1] >= rows[:count][-1][1]]
    columns = map(list, zip(*best, strict=True))
    return [BorrowedPoem(*row) for row in db.execute(_SQL["most_borrowed"], [*columns, count])]


def _totals(db: Connection) -> list[Any]:
    """Summing reads every pair, so it is done again only after a write."""
    [(moment,)] = db.execute(_SQL["moment"])
    totals = _summed.get(moment)
    if totals is None:
        totals = db.execute(_SQL["totals"]).fetchall()
        _summed.clear()
        _summed[moment] = totals
    return totals


def has_scanned(db: Connection) -> bool:
    return bool(db.execute(_SQL["any_scan"]).rowcount)
