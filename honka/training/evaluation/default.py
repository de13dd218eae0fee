"""Cross-validates the default ranker. Each fold gets a new one, so the shipped weights play no part."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.methods import DEFAULT
from honka.engine.rank.features.table import FAME, GROUPS
from honka.engine.recall.priors import date_prior
from honka.progress import track
from honka.training.evaluation.measures import Figures, figures, first_right, splits
from honka.training.evaluation.plots import plot_reliability
from honka.training.rankers.examples import Case, Example, examples_of, without
from honka.training.rankers.fitting import fit_ranker, ranked, with_and_without_honka
from honka.training.rankers.synthetic import PLANTED, planted_cases, planted_examples

_PLANTED_TESTS = 200
Lists = list[tuple[Column, Column]]
"""For each query, its candidates' probabilities and which are right, best first."""


def evaluate_default(
    snapshot: IndexSnapshot,
    cases: Sequence[Case],
    folds: Column,
    corpora: list[str] | None,
    ablate: bool,
    plot: Path | None,
) -> Iterator[Figures]:
    def summed_up(
        name: str, lists: Lists, gold_sets: Sequence[str] = tuple(c.gold_set for c in cases)
    ) -> list[Figures]:
        return figures(name, gold_sets, [first_right(right) for _, right in lists])

    examples = examples_of(snapshot, cases, corpora)
    planted = planted_examples(snapshot, corpora, len(cases))
    lists = cross_validated(examples, planted, folds)
    yield from summed_up(DEFAULT, lists)
    if plot:
        plot_reliability(*with_and_without_honka(lists), plot)

    obscure = without(examples_of(snapshot, cases, corpora, date_prior), FAME)
    yield from summed_up(f"{DEFAULT}, fame off", cross_validated(obscure, without(planted, FAME), folds))
    if not ablate:
        return

    for group in track([group for group in GROUPS if group != FAME], "Leaving features out"):
        lists = cross_validated(without(examples, group), without(planted, group), folds)
        yield from summed_up(f"{DEFAULT} without {group}", lists)
    yield from summed_up(f"{DEFAULT} without planted pairs", cross_validated(examples, [], folds))
    tests = examples_of(snapshot, planted_cases(snapshot, corpora, _PLANTED_TESTS, "test"), corpora)
    for name, taught in ((DEFAULT, planted), (f"{DEFAULT} without planted pairs", [])):
        ranker = fit_ranker(examples, taught)
        yield from summed_up(name, [ranked(ranker, test) for test in tests], [PLANTED] * len(tests))


def cross_validated(examples: Sequence[Example], planted: Sequence[Example], folds: Column) -> Lists:
    lists = {}
    for train, test in splits(folds):
        ranker = fit_ranker([examples[row] for row in train], planted)
        for row in test:
            log_odds, right = ranked(ranker, examples[row])
            lists[row] = ranker.probability(log_odds), right
    return [lists[row] for row in range(len(examples))]
