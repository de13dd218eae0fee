"""Measures stage one: each source of candidates alone, and all that a use draws on together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from honka.engine.index.passage import prose_windows
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.recall.candidates import Candidates, candidates_in, gathered, strongest_by_source
from honka.engine.recall.prose import prose_candidates, prose_weights
from honka.engine.recall.request import Request
from honka.engine.recall.sources import SOURCES, budgets, search_budgets
from honka.progress import track
from honka.training.evaluation.measures import CANDIDATES, Figures, figures, first_right
from honka.training.gold import Label
from honka.training.rankers.examples import Case, corpora_for
from honka.training.rankers.prose_passages import labelled_passages

RECALL = "recall"


def recall_of_poems(
    snapshot: IndexSnapshot, cases: Sequence[Case], corpora: list[str] | None
) -> list[Figures]:
    def ranks(case: Case) -> dict[str, float]:
        request = Request(snapshot, case.query.windows, corpora, reading=case.query.reading)
        found = dict(_each_alone(request))
        found["all sources"] = gathered(request, search_budgets(snapshot))
        found["as in a scan"] = _joined(
            *map(
                candidates_in, strongest_by_source(replace(request, for_scan=True), budgets("scan")).values()
            )
        )
        return {
            name: _rank(snapshot, each, case.answers, case.query.own_works) for name, each in found.items()
        }

    return _figures([case.gold_set for case in cases], list(map(ranks, track(cases, "Measuring recall"))))


def recall_of_prose(snapshot: IndexSnapshot, labels: Sequence[Label], within: Sequence[str]) -> list[Figures]:
    passages = labelled_passages(snapshot, labels)
    corpora = corpora_for(snapshot, [passage.answers for passage in passages], within)
    ranks = []
    for passage in track(passages, "Measuring recall"):
        windows = prose_windows([passage.passage])
        request = Request(snapshot, windows, corpora, reading=passage.passage.reading, weigh=prose_weights)
        found = dict(_each_alone(request))
        found["all sources"] = gathered(request, budgets("search", -(-CANDIDATES // len(windows))))
        found["as in quotes"] = _joined(*prose_candidates(snapshot, windows, corpora))
        ranks.append({name: _rank(snapshot, each, passage.answers) for name, each in found.items()})
    return _figures([passage.gold_set for passage in passages], ranks)


def _joined(first: Candidates, every: Candidates) -> Candidates:
    """Each window's candidates by terms, strongest first, and then its others."""
    query, window = np.r_[first.query, every.query], np.r_[first.window, every.window]
    order = np.argsort(query, kind="stable")
    return Candidates(query[order], window[order])


def _each_alone(request: Request) -> Iterator[tuple[str, Candidates]]:
    return ((f"{name} alone", gathered(request, {name: CANDIDATES})) for name in SOURCES)


def _rank(
    snapshot: IndexSnapshot, found: Candidates, answers: frozenset[int], own: Sequence[int] = ()
) -> float:
    """The place of the first right work, when the query's windows take turns."""
    turn = np.arange(len(found.query)) - found.query.searchsorted(found.query)
    works = snapshot.windows(found.window[np.argsort(turn, kind="stable")])["work"].tolist()
    return first_right(np.array([work in answers for work in dict.fromkeys(works) if work not in own], bool))


def _figures(gold_sets: Sequence[str], ranks: list[dict[str, float]]) -> list[Figures]:
    return [
        row for name in ranks[0] for row in figures(f"{RECALL}: {name}", gold_sets, [r[name] for r in ranks])
    ]
