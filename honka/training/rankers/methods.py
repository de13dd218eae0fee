"""From labels to a fitted model, for each method that can be trained."""

from collections.abc import Sequence
from typing import NamedTuple

from honka.engine.baselines.all_poems import AllPoems
from honka.engine.baselines.classifiers import CLASSIFIERS, Settings
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.methods import DEFAULT
from honka.engine.rank.ranker import shipped_ranker
from honka.errors import HonkaError
from honka.model_files import Arrays
from honka.training.gold import Label
from honka.training.rankers.examples import Case, corpora_for, examples_of, resolve
from honka.training.rankers.fitting import adapt_ranker, fit_ranker
from honka.training.rankers.paper_pairs import Negatives, training_set, true_pairs
from honka.training.rankers.synthetic import synthetic_examples
from honka.training.relations.adapting import relation_change


class FitOptions(NamedTuple):
    """They are stored with a user's model, so a later release must still accept each name."""

    from_scratch: bool = False
    negatives: Negatives = "both"
    learning_rate: float = Settings().learning_rate
    epochs: int = Settings().epochs


class Fitted(NamedTuple):
    arrays: Arrays
    facts: dict[str, str]
    queries: int
    used: int
    """The queries that it could learn from."""


def fit(snapshot: IndexSnapshot, method: str, labels: Sequence[Label], options: FitOptions) -> Fitted:
    if not (options.epochs >= 1 and options.learning_rate > 0):
        raise HonkaError("training.bad_settings")
    cases = resolve(snapshot, labels)
    corpora = corpora_for(snapshot, [case.answers | case.rejected for case in cases], ())
    if method == DEFAULT:
        return _ranker(snapshot, cases, corpora, options.from_scratch)
    all_poems = AllPoems(snapshot.db, corpora)
    positives = true_pairs(all_poems, cases)
    features, answers = training_set(all_poems, positives, cases, options.negatives)
    arrays = CLASSIFIERS[method].fit(features, answers, Settings(options.learning_rate, options.epochs))
    return Fitted(arrays, {}, len(cases), sum(len(table) > 0 for table in positives))


def _ranker(
    snapshot: IndexSnapshot, cases: Sequence[Case], corpora: list[str] | None, from_scratch: bool
) -> Fitted:
    examples = examples_of(snapshot, cases, corpora)
    if from_scratch:
        ranker = fit_ranker(examples, synthetic_examples(snapshot, corpora, len(cases)))
        return Fitted(
            ranker.arrays, ranker.facts, len(cases), sum(bool(each.right.any()) for each in examples)
        )
    usable = [
        example
        for case, example in zip(cases, examples, strict=True)
        if example.right.any() or (len(example.right) and not case.answers and case.rejected)
    ]
    if not usable and not any(case.others for case in cases):
        raise HonkaError("training.sources_not_found")
    ranker = adapt_ranker(shipped_ranker(), usable) if usable else shipped_ranker()
    change, used = relation_change(snapshot, ranker, cases)
    return Fitted(ranker.arrays | {"relation_change": change}, ranker.facts, len(cases), used)
