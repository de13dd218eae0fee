"""Measures the shipped models on allusions from outside the anthologies: later waka, verses and prose."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.results import SearchResult
from honka.errors import HonkaError, NotFoundError, at_place, each
from honka.reviewing.pair_files import pair_in, read_pairs
from honka.schema.poem import resolve_corpora
from honka.training.evaluation.measures import Figures, figures, first_right
from honka.training.rankers.examples import works_named

KINDS = ("waka", "verse", "prose")
_CLASSICS = ("manyo", "hachidaishu", "ise")


class Allusion(NamedTuple):
    kind: str
    query: str
    answers: frozenset[int]
    """The works of its sources."""
    place: str


@dataclass(frozen=True)
class AllusionFigures(Figures):
    """`gold_set` is the kind, and `recall` the share whose source is among the results asked for."""

    source_score: float
    """The median score of the true source."""
    first_score: float
    """The mean score of the first result. If scores are true, it is near the share with rank 1."""


def read_allusions(snapshot: IndexSnapshot, path: Path) -> list[Allusion]:
    """A row may name copies that are not loaded, so long as one of its sources is."""
    allusions = []
    for row in read_pairs(path, {"kind": ("form",)}, required=("kind",)):
        with at_place(row.place):
            query, sources = pair_in(row)
            kind = (row.get("kind") or "").lower()
            if kind not in KINDS:
                raise HonkaError("training.unknown_kind", kind=kind[:40], choices=KINDS)
            found = list(each(lambda source: works_named(snapshot, [source]), sources))
            if not (loaded := [works for works in found if not isinstance(works, HonkaError)]):
                raise HonkaError("training.source_not_loaded", source=sources[0][:40])
        allusions.append(Allusion(kind, query, frozenset().union(*loaded), row.place))
    return allusions


def classics_in(snapshot: IndexSnapshot) -> Iterator[str]:
    """Those of the Man'yōshū, the Hachidaishū and the Ise that are loaded."""
    for name in _CLASSICS:
        try:
            yield from resolve_corpora(snapshot.db, [name])
        except NotFoundError:
            continue


def figures_of(
    method: str, allusions: Sequence[Allusion], answers: Sequence[SearchResult | HonkaError]
) -> AllusionFigures:
    """For allusions of one kind, and what was found for each."""
    ranks, of_source, of_first = [], [], []
    for allusion, answer in zip(allusions, answers, strict=True):
        if isinstance(answer, HonkaError):
            raise HonkaError("general.at", place=allusion.place, fault=answer) from answer
        right = np.array([found.poem.work in allusion.answers for found in answer.results], bool)
        scores = np.array([found.score for found in answer.results])
        ranks.append(first_right(right))
        of_source.append(scores[right].max(initial=0))
        of_first.append(scores.max(initial=0))
    [summary] = figures(method, [allusion.kind for allusion in allusions], ranks)
    return AllusionFigures(
        **asdict(summary),
        source_score=round(float(np.median(of_source)), 3),
        first_score=round(float(np.mean(of_first)), 3),
    )
