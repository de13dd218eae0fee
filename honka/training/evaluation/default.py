"""Cross-validates the default method.

Each fold gets a new ranker. The model of relations is the shipped one, which learns from no gold set.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.methods import DEFAULT
from honka.engine.rank.features.table import FAME, GROUPS
from honka.engine.rank.network import RelationModel, shipped_relations
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import rank
from honka.engine.rank.shortlist import SHORTLIST, by_relation
from honka.engine.rank.standing import Standing
from honka.engine.recall.priors import date_prior
from honka.progress import track
from honka.training.evaluation.measures import CANDIDATES, Figures, figures, first_right, splits
from honka.training.evaluation.plots import plot_reliability
from honka.training.rankers.examples import Case, Example, examples_of, without_group
from honka.training.rankers.fitting import fit_ranker, ranked, with_and_without_honka
from honka.training.rankers.synthetic import SYNTHETIC, synthetic_cases, synthetic_examples

WORDING = "wording alone"
_SYNTHETIC_TESTS = 200

RankedLists = list[tuple[Column, Column]]
"""For each query, its candidates' probabilities and which are right, best first."""


def evaluate_default(
    snapshot: IndexSnapshot,
    cases: Sequence[Case],
    folds: Column,
    corpora: list[str] | None,
    ablate: bool,
    plot: Path | None,
) -> Iterator[Figures]:
    def summary(
        name: str, lists: RankedLists, gold_sets: Sequence[str] = tuple(c.gold_set for c in cases)
    ) -> list[Figures]:
        return figures(name, gold_sets, [first_right(right) for _, right in lists])

    examples = examples_of(snapshot, cases, corpora)
    synthetic = synthetic_examples(snapshot, corpora, len(cases))
    rankers = held_out_rankers(examples, synthetic, folds)
    lists = searched(snapshot, cases, examples, rankers)
    yield from summary(DEFAULT, lists)
    if plot:
        plot_reliability(*with_and_without_honka(lists), plot)

    obscure = without_group(examples_of(snapshot, cases, corpora, date_prior), FAME)
    obscure_rankers = held_out_rankers(obscure, without_group(synthetic, FAME), folds)
    yield from summary(
        f"{DEFAULT}, fame off", searched(snapshot, cases, obscure, obscure_rankers, fame=False)
    )
    if not ablate:
        return

    yield from summary(WORDING, list(map(ranked, rankers, examples)))
    for group in track([group for group in GROUPS if group != FAME], "Leaving features out"):
        fewer = without_group(examples, group)
        rankers = held_out_rankers(fewer, without_group(synthetic, group), folds)
        yield from summary(f"{WORDING}, without {group}", list(map(ranked, rankers, fewer)))
    rankers = held_out_rankers(examples, [], folds)
    yield from summary(f"{WORDING}, without synthetic pairs", list(map(ranked, rankers, examples)))

    tests = synthetic_cases(snapshot, corpora, _SYNTHETIC_TESTS, "test")
    rankers = [fit_ranker(examples, synthetic)] * len(tests)
    lists = searched(snapshot, tests, examples_of(snapshot, tests, corpora), rankers)
    yield from summary(DEFAULT, lists, [SYNTHETIC] * len(tests))


def held_out_rankers(
    examples: Sequence[Example], synthetic: Sequence[Example], folds: Column
) -> list[Ranker]:
    """For each example, a ranker that never saw it."""
    rankers: dict[int, Ranker] = {}
    for train, test in splits(folds):
        rankers |= dict.fromkeys(test, fit_ranker([examples[row] for row in train], synthetic))
    return [rankers[row] for row in range(len(examples))]


def searched(
    snapshot: IndexSnapshot,
    cases: Sequence[Case],
    examples: Sequence[Example],
    rankers: Sequence[Ranker],
    fame: bool = True,
) -> RankedLists:
    """The shortlist in the order of a search, and then the other candidates in the ranker's."""
    model = shipped_relations() if fame else _without_standing(shipped_relations())
    lists = []
    for case, example, ranker in zip(track(cases, "Searching"), examples, rankers, strict=True):
        assert example.candidates
        found = rank(snapshot, ranker, case.query.windows, example.candidates, CANDIDATES)
        shortlist = found.take(slice(SHORTLIST))
        if not fame:
            shortlist.found["fame"], shortlist.found["place"] = 0, 0
        scored = by_relation(snapshot, ranker, shortlist, model=model)[0] if len(found.found) else found
        works = np.r_[scored.found["work"], found.found["work"][SHORTLIST:]]
        lists.append(
            (
                np.pad(scored.probability, (0, len(works) - len(scored.found))),
                np.isin(works, list(case.answers)),
            )
        )
    return lists


def _without_standing(model: RelationModel) -> RelationModel:
    return replace(model, arrays=model.arrays | Standing.unknown()._asdict())
