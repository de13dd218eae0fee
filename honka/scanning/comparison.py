"""What a scan compares, and with which settings."""

from dataclasses import dataclass

from honka.engine.recall.sources import total_budget
from honka.schema.statements import Connection

TOP = 5
MIN_SCORE = 0.01
MAX_TOP = 100
_CANDIDATES_PER_PAIR = 8


@dataclass(frozen=True, slots=True)
class Comparison:
    """A row of the table `comparison`."""

    pk: int
    borrowers: list[str]
    """Empty for all corpora."""
    sources: list[str]
    top: int
    min_score: float
    model: str
    prose_model: str

    @property
    def candidates(self) -> int:
        """How many windows the sources of stage one give, between them, for each of a borrower's."""
        return total_budget("scan") + _CANDIDATES_PER_PAIR * max(self.top - TOP, 0)


def read_comparisons(db: Connection, pk: int | None = None, lock: str = "") -> list[Comparison]:
    statement = (
        "SELECT pk, borrowers, sources, top, min_score, model, prose_model FROM comparison "
        f"WHERE pk = coalesce(%s, pk) ORDER BY pk {lock}"
    )
    return [Comparison(*row) for row in db.execute(statement, [pk])]


def current_revision(db: Connection) -> int:
    """The number of the last load or removal."""
    [(revision,)] = db.execute("SELECT coalesce(max(value::bigint), 0) FROM state WHERE name = 'revision'")
    return int(revision)
