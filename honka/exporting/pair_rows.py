"""Stored pairs, search results and comparisons, as rows of one kind."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from honka.engine.compare import Compared
from honka.engine.results import SearchResult
from honka.reviewing.listing import Selection, list_pairs
from honka.reviewing.outside import OutsideSource
from honka.reviewing.pair import Opinion, Pair
from honka.reviewing.relations import ALL
from honka.reviewing.verdicts import VERDICTS
from honka.schema.poem import Poem
from honka.schema.statements import Connection
from honka.text.reading import Span


class Side(NamedTuple):
    text: str
    """Voiced."""
    poem: Poem | None
    """None for a typed text that is not loaded."""
    spans: Sequence[Span]
    cited: str | None = None
    """The user's citation of a source that is not loaded."""


class PairRow(NamedTuple):
    borrower: Side
    source: Side
    is_quotation: bool
    score: float | None
    relation: str | None
    is_probability: bool = True
    direction: str | None = None
    opinions: Sequence[Opinion] = ()
    weight: float | None = None


def of_pair(pair: Pair) -> PairRow:
    shared, is_quotation = pair.evidence.shared, pair.kind == "quotation"
    return PairRow(
        Side(pair.borrower.reading.voiced, pair.borrower, [item.query for item in shared]),
        Side(pair.source.reading.voiced, pair.source, [item.source for item in shared]),
        is_quotation,
        pair.score,
        pair.relation,
        direction=None if is_quotation else pair.direction,
        opinions=pair.opinions,
        weight=pair.weight,
    )


def of_search(answer: SearchResult) -> Iterator[PairRow]:
    is_quotation = answer.sought == "quotations"
    for found in answer.results:
        asked = Side(answer.reading.voiced, answer.poem, [item.query for item in found.shared])
        other = Side(found.poem.reading.voiced, found.poem, [item.source for item in found.shared])
        borrower, source = (other, asked) if answer.sought == "borrowers" else (asked, other)
        score = None if answer.fragment else found.score
        yield PairRow(
            borrower, source, is_quotation, score, found.relation, is_quotation or bool(found.relation)
        )


def of_comparison(found: Compared) -> PairRow:
    return PairRow(
        Side(found.borrower.reading.voiced, found.borrower.poem, [item.query for item in found.shared]),
        Side(found.source.reading.voiced, found.source.poem, [item.source for item in found.shared]),
        False,
        found.score,
        found.relation,
        direction=found.direction,
    )


def of_outside(found: OutsideSource) -> PairRow:
    borrower, source = (
        Side(found.borrower.voiced, found.borrower, ()),
        Side(found.text or "", None, (), found.source),
    )
    return PairRow(borrower, source, found.borrower.form == "prose", None, None, opinions=found.opinions)


def with_opinions(db: Connection, rows: Sequence[PairRow]) -> list[PairRow]:
    """A search knows nothing of verdicts, so they are looked up."""
    judged: dict[tuple[int, int], Pair] = {}
    for is_quotation in {row.is_quotation for row in rows}:
        ids = {row.borrower.poem.id for row in rows if row.borrower.poem}
        kind = "quotation" if is_quotation else None
        wanted = Selection(borrower=list(ids), verdict=VERDICTS, relation=ALL, kind=kind)
        judged |= {(pair.borrower.work, pair.source.work): pair for pair in list_pairs(db, wanted, None)}

    def heeded(row: PairRow) -> PairRow:
        borrower, source = row.borrower.poem, row.source.poem
        pair = judged.get((borrower.work, source.work)) if borrower and source else None
        return row._replace(opinions=pair.opinions, relation=pair.relation or row.relation) if pair else row

    return list(map(heeded, rows))
