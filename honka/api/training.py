"""Training rankers on labelled pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from honka.api.session import searching, session
from honka.engine.baselines.all_poems import AllPoems
from honka.engine.baselines.classifiers import CLASSIFIERS, Settings
from honka.engine.baselines.exhaustive import classifier_path
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.methods import DEFAULT, method_name
from honka.engine.model import SHIPPED
from honka.engine.rank.ranker import RANKER_FILE, Ranker, own_ranker_path
from honka.errors import HonkaError
from honka.model_files import load_weights, save_weights
from honka.reviewing.verdicts import current_verdicts
from honka.training.gold import Label, labels_of_verdicts, read_gold, read_labels
from honka.training.rankers.examples import Case, corpora_for, examples_of, resolve
from honka.training.rankers.fitting import adapt_ranker, fit_ranker
from honka.training.rankers.paper_pairs import Negatives, training_set, true_pairs
from honka.training.rankers.synthetic import synthetic_examples


@dataclass(frozen=True)
class TrainedRanker:
    method: str
    path: Path
    queries: int
    used: int
    """The queries that could teach something: stage one found a source that was judged."""


def train_ranker(
    gold: str | Path | None = None,
    *,
    pairs: Sequence[str | Path] = (),
    verdicts: bool = False,
    method: str = DEFAULT,
    from_scratch: bool = False,
    negatives: Negatives = "both",
    learning_rate: float = Settings().learning_rate,
    epochs: int = Settings().epochs,
    output: str | Path | None = None,
) -> TrainedRanker:
    """Train on a folder of sets, on tables of pairs, on the stored verdicts, or on all three.

    The default method starts from the shipped ranker unless `from_scratch`, and searches and scans then use
    the result. `negatives`, `learning_rate` and `epochs` are for the paper's classifiers.
    """
    name = method_name(method)
    if name != DEFAULT and name not in CLASSIFIERS:
        raise HonkaError("training.nothing_to_train", method=name)
    labels = _labels(gold, pairs, verdicts)
    path = Path(output) if output else own_ranker_path() if name == DEFAULT else classifier_path(name)
    with searching() as snapshot:
        cases = resolve(snapshot, labels)
        corpora = corpora_for(snapshot, [case.answers for case in cases], ())
        if name == DEFAULT:
            ranker, used = _default_ranker(snapshot, cases, corpora, from_scratch)
            save_weights(path, ranker.arrays, ranker.facts)
            return TrainedRanker(name, path, len(cases), used)
        all_poems = AllPoems(snapshot.db, corpora)
    positives = true_pairs(all_poems, cases)
    features, answers = training_set(all_poems, positives, cases, negatives)
    model = CLASSIFIERS[name].fit(features, answers, Settings(learning_rate, epochs))
    save_weights(path, model, {"encoder": all_poems.encoder.version})
    return TrainedRanker(name, path, len(cases), sum(len(table) > 0 for table in positives))


def reset_ranker() -> bool:
    """Go back to the shipped ranker. False if it was in use already."""
    trained = own_ranker_path().exists()
    own_ranker_path().unlink(missing_ok=True)
    return trained


def _labels(gold: str | Path | None, pairs: Sequence[str | Path], verdicts: bool) -> list[Label]:
    labels = read_gold(Path(gold)) if gold else []
    labels += [label for path in pairs for label in read_labels(Path(path))]
    if verdicts:
        with session() as db:
            labels += labels_of_verdicts(current_verdicts(db))
    if not labels:
        raise HonkaError("training.no_pairs")
    return labels


def _default_ranker(
    snapshot: IndexSnapshot, cases: Sequence[Case], corpora: list[str] | None, from_scratch: bool
) -> tuple[Ranker, int]:
    examples = examples_of(snapshot, cases, corpora)
    if from_scratch:
        ranker = fit_ranker(examples, synthetic_examples(snapshot, corpora, len(cases)))
        return ranker, sum(bool(example.right.any()) for example in examples)
    usable = [
        example
        for case, example in zip(cases, examples, strict=True)
        if example.right.any() or (len(example.right) and not case.answers and case.rejected)
    ]
    if not usable:
        raise HonkaError("training.sources_not_found")
    return adapt_ranker(Ranker(*load_weights(SHIPPED / RANKER_FILE)), usable), len(usable)
