"""The stored borrowings as a whole: between anthologies, and by source."""

from dataclasses import dataclass

from honka.browsing.texts import corpora_by_name
from honka.ingest.load.corpora import Corpus
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)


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
    rows = db.execute(_SQL["flows"]).fetchall()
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
    return [BorrowedPoem(*row) for row in db.execute(_SQL["most_borrowed"], [count])]


def has_scanned(db: Connection) -> bool:
    return bool(db.execute(_SQL["any_scan"]).rowcount)
