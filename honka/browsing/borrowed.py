"""The poems that one corpus or one poet borrows from, by the stored pairs."""

from dataclasses import dataclass, replace
from typing import Any

from honka.errors import NotFoundError
from honka.reviewing.listing import Selection, list_pairs, where_clause
from honka.reviewing.pair import Pair
from honka.reviewing.relations import ALL
from honka.schema.poem import Poem, resolve_corpora
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
MOST_BORROWERS = 10


@dataclass(frozen=True, slots=True)
class Borrowed:
    """A source, and who takes from it."""

    poem: Poem
    expected: float
    """The sum of its pairs' probabilities, in which a confirmed pair counts 1."""
    count: int
    pairs: tuple[Pair, ...]
    """The likeliest of those, by default up to `MOST_BORROWERS`."""

    def as_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self.poem, name) for name in ("id", "text", "poet", "anthology")},
            "expected": self.expected,
            "count": self.count,
            "pairs": [pair.as_dict() for pair in self.pairs],
        }


def selection_of(db: Connection, by: str) -> Selection:
    """The pairs whose borrower is in the corpus of this name, or else by the poet of this name."""
    try:
        return Selection(borrowers=resolve_corpora(db, [by]), relation=ALL)
    except NotFoundError:
        if not by.strip() or not db.execute(_SQL["by_poet"], [by.strip()]).rowcount:
            raise NotFoundError("browse.no_borrower", name=by[:100]) from None
    return Selection(borrower_poet=by.strip(), relation=ALL)


def unscanned(db: Connection, wanted: Selection) -> list[str]:
    """The corpora in which some of these borrowers have not been scanned since they last changed."""
    chosen = {"corpora": list(wanted.borrowers), "poet": wanted.borrower_poet}
    return [corpus for (corpus,) in db.execute(_SQL["unscanned"], chosen, prepare=False)]


def borrowed(db: Connection, wanted: Selection, top: int, min_score: float, each: int) -> list[Borrowed]:
    where, values = where_clause(db, wanted)
    values |= {"least": min_score, "top": top, "each": each}
    rows = db.execute(_SQL["sources"].format(conditions=where), values, prepare=False).fetchall()
    shown = replace(wanted, borrower=sorted({poem for *_, poems in rows for poem in poems}))
    pairs = (
        {(pair.borrower.id, pair.source.work): pair for pair in list_pairs(db, shown, None)} if rows else {}
    )
    found = [
        (tuple(pairs[poem, work] for poem in poems if (poem, work) in pairs), expected, count)
        for work, expected, count, poems in rows
    ]
    return [Borrowed(its[0].source, expected, count, its) for its, expected, count in found if its]
