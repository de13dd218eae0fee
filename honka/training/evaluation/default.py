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
from honka.training.rankers.synthetic import SYNTHETIC, synthetic_cases, synthetic_examples

_SYNTHETIC_TESTS = 200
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
    def summary(
        name: str, lists: Lists, gold_sets: Sequence[str] = tuple(c.gold_set for c in cases)
    ) -> list[Figures]:
        return figures(name, gold_sets, [first_right(right) for _, right in lists])

    examples = examples_of(snapshot, cases, corpora)
    synthetic = synthetic_examples(snapshot, corpora, len(cases))
    lists = cross_validated(examples, synthetic, folds)
    yield from summary(DEFAULT, lists)
    if plot:
        plot_reliability(*with_and_without_honka(lists), plot)

    without_fame = without(examples_of(snapshot, cases, corpora, date_prior), FAME)
    yield from summary(f"{DEFAULT}, fame off", cross_validated(without_fame, without(synthetic, FAME), folds))
    if not ablate:
        return

    for group in track([group for group in GROUPS if group != FAME], "Leaving features out"):
        lists = cross_validated(without(examples, group), without(synthetic, group), folds)
        yield from summary(f"{DEFAULT} without {group}", lists)
    yield from summary(f"{DEFAULT} without synthetic pairs", cross_validated(examples, [], folds))
    tests = examples_of(snapshot, synthetic_cases(snapshot, corpora, _SYNTHETIC_TESTS, "test"), corpora)
    for name, extra in ((DEFAULT, synthetic), (f"{DEFAULT} without synthetic pairs", [])):
        ranker = fit_ranker(examples, extra)
        yield from summary(name, [ranked(ranker, test) for test in tests], [SYNTHETIC] * len(tests))


def cross_validated(examples: Sequence[Example], synthetic: Sequence[Example], folds: Column) -> Lists:
    lists = {}
    for train, test in splits(folds):
        ranker = fit_ranker([examples[row] for row in train], synthetic)
        for row in test:
            log_odds, right = ranked(ranker, examples[row])
            lists[row] = ranker.probability(log_odds), right
    return [lists[row] for row in range(len(examples))]
