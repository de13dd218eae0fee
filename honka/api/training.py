"""Training rankers on labelled pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from honka.api.refitting import may_store_models
from honka.api.session import searching, session
from honka.arguments import as_list
from honka.encoders.store import active_encoder
from honka.engine.baselines.classifiers import CLASSIFIERS, Settings
from honka.engine.methods import DEFAULT, method_name
from honka.engine.own_models import model_path
from honka.errors import HonkaError
from honka.message import Message
from honka.model_files import save_weights
from honka.progress import note
from honka.reviewing.verdicts import current_verdicts
from honka.training.gold import Label, labels_of_verdicts, read_gold, read_labels
from honka.training.rankers.methods import FitOptions
from honka.training.rankers.paper_pairs import Negatives
from honka.training.rankers.stored import fit_own, refit, store, with_texts


@dataclass(frozen=True)
class TrainedRanker:
    method: str
    path: Path
    """The file with its weights."""
    queries: int
    used: int
    """The queries that it could learn from: stage one found a source that was judged."""


def train_ranker(
    gold: str | Path | None = None,
    *,
    pairs: str | Path | Sequence[str | Path] = (),
    verdicts: bool = False,
    method: str = DEFAULT,
    from_scratch: bool = False,
    negatives: Negatives = "both",
    learning_rate: float = Settings().learning_rate,
    epochs: int = Settings().epochs,
    output: str | Path | None = None,
) -> TrainedRanker:
    """Train on a folder of sets, on tables of pairs, on the stored verdicts, or on all three.

    The default method starts from the shipped ranker unless `from_scratch`. `negatives`, `learning_rate` and
    `epochs` are for the paper's classifiers. The model is stored in the database with its labels, and
    searches and scans then use it. With `output` it is only written to that file.
    """
    name = _trainable(method)
    labels = _labels(gold, as_list(pairs), verdicts)
    options = FitOptions(from_scratch, negatives, learning_rate, epochs)
    with searching() as snapshot:
        fitted = fit_own(snapshot, name, labels, options)
        labels = with_texts(snapshot.db, labels)
    path = Path(output) if output else model_path(name)
    with session() as db, db.transaction():
        if not output and may_store_models(db):
            store(db, name, fitted, labels, options)
        elif not output:
            note(Message("training.file_only"))
        save_weights(path, fitted.arrays, fitted.facts)
    return TrainedRanker(name, path, fitted.queries, fitted.used)


def refit_ranker(method: str = DEFAULT) -> TrainedRanker:
    """Train again on the labels and with the options that are stored. After an upgrade this is automatic."""
    name = _trainable(method)
    with session() as db:
        active_encoder(db)
        fitted = refit(db, name)
    save_weights(model_path(name), fitted.arrays, fitted.facts)
    return TrainedRanker(name, model_path(name), fitted.queries, fitted.used)


def reset_ranker(method: str = DEFAULT) -> bool:
    """Delete your ranker and its labels, so that the shipped one is used. False if there was none.

    `method` may name a classifier to delete instead.
    """
    name = _trainable(method)
    with session() as db:
        # Asked first, so that a login that may not write can still delete its own file.
        stored = bool(db.execute("SELECT FROM trained_model WHERE method = %s", [name]).rowcount)
        if stored:
            db.execute("DELETE FROM trained_model WHERE method = %s", [name])
    trained = stored or model_path(name).exists()
    model_path(name).unlink(missing_ok=True)
    return trained


def _trainable(method: str) -> str:
    name = method_name(method)
    if name != DEFAULT and name not in CLASSIFIERS:
        raise HonkaError("training.nothing_to_train", method=name)
    return name


def _labels(gold: str | Path | None, pairs: Sequence[str | Path], verdicts: bool) -> list[Label]:
    labels = read_gold(Path(gold)) if gold else []
    labels += [label for path in pairs for label in read_labels(Path(path))]
    if verdicts:
        with session() as db:
            labels += labels_of_verdicts(current_verdicts(db))
    if not labels:
        raise HonkaError("training.no_pairs")
    return labels
