"""The relation between any two poems, stored or typed. It needs no scan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from honka.engine.explain.evidence import Text, explain
from honka.engine.explain.reasons import assessments
from honka.engine.index.dates import Direction, order_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.query import Query, all_windows
from honka.engine.rank.ranker import Ranker, current_ranker
from honka.engine.rank.ranking import closest_windows
from honka.engine.rank.shortlist import related_by
from honka.engine.rank.verse_ranker import verse_ranker
from honka.engine.results import RELATIONS, Assessed, Assessment, Evidence, Shared
from honka.ingest.copies.likeness import is_copy

_COPIES = Assessment("variant", dict.fromkeys(RELATIONS, 0.0) | {"variant": 1.0}, ("copies",))


@dataclass(frozen=True, slots=True)
class Compared(Assessed):
    """What the model makes of two poems."""

    borrower: Query
    source: Query
    assessment: Assessment
    evidence: Evidence
    """Its `query` offsets are into the borrower's text."""
    direction: Direction
    source_older: float | None

    @property
    def score(self) -> float:
        """The probability of honkadori."""
        return self.assessment.relations["honka"]

    @property
    def shared(self) -> tuple[Shared, ...]:
        return self.evidence.shared

    def as_dict(self) -> dict[str, Any]:
        sides = {"borrower": self.borrower, "source": self.source}
        return {
            **{name: side.typed for name, side in sides.items()},
            "score": self.score,
            **self.assessment.as_dict(),
            **{f"{name}_id": side.id for name, side in sides.items()},
            **{f"{name}_text": side.text for name, side in sides.items()},
            "direction": self.direction,
            "source_older": self.source_older,
            **self.evidence.as_dict(),
        }


def compare(snapshot: IndexSnapshot, pairs: Sequence[tuple[Query, Query]]) -> list[Compared]:
    """Each pair is a borrower and a source, as `parse_query` gives them."""
    of_verses = iter(_compared(snapshot, verse_ranker, [pair for pair in pairs if pair[0].is_verse]))
    of_waka = iter(
        _compared(
            snapshot, partial(current_ranker, snapshot.db), [pair for pair in pairs if not pair[0].is_verse]
        )
    )
    return [next(of_verses if borrower.is_verse else of_waka) for borrower, _ in pairs]


def _compared(
    snapshot: IndexSnapshot, load: Callable[[], Ranker], pairs: Sequence[tuple[Query, Query]]
) -> list[Compared]:
    if not pairs:
        return []
    ranker = load()
    borrowers, sources = closest_windows(
        ranker, [each.windows for each, _ in pairs], [all_windows(snapshot, each) for _, each in pairs]
    )
    texts = (
        [Text(pair[side].reading, pair[side].poem, pair[side].is_verse) for pair in pairs] for side in (0, 1)
    )
    columns = zip(
        pairs,
        assessments(snapshot.db, related_by(snapshot, ranker, borrowers, sources)),
        explain(snapshot, next(texts), next(texts), borrowers, sources),
        order_of(borrowers, sources),
        strict=True,
    )
    return [
        Compared(*pair, _COPIES if _are_copies(*pair) else assessed, evidence, *order)
        for pair, assessed, evidence, order in columns
    ]


def _are_copies(borrower: Query, source: Query) -> bool:
    """For two stored poems, a verdict may have overruled their likeness."""
    if borrower.own_works and source.own_works:
        return not set(borrower.own_works).isdisjoint(source.own_works)
    return is_copy(borrower.reading.key, source.reading.key)
