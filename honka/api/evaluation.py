"""Measuring the methods on labelled pairs."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from honka.api.quotes import quotes_many
from honka.api.search import search_many
from honka.api.session import searching
from honka.arguments import as_list
from honka.engine.baselines.all_poems import AllPoems
from honka.engine.baselines.classifiers import CLASSIFIERS, Settings
from honka.engine.baselines.exhaustive import BASELINES
from honka.engine.methods import DEFAULT, METHODS, method_name
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note
from honka.training.evaluation import baselines, quotations, relations
from honka.training.evaluation.allusions import (
    KINDS,
    AllusionFigures,
    classics_in,
    figures_of,
    read_allusions,
)
from honka.training.evaluation.default import evaluate_default
from honka.training.evaluation.measures import LAST_RANK, Figures, folds_of_cases
from honka.training.evaluation.plots import plot_path
from honka.training.evaluation.quotations import QUOTES, TaleFigures, evaluate_quotes
from honka.training.evaluation.recall import RECALL, recall_of_poems, recall_of_prose
from honka.training.evaluation.relations import RelationFigures
from honka.training.gold import Label, read_gold
from honka.training.rankers.examples import corpora_for, resolve
from honka.training.rankers.paper_pairs import Negatives


def evaluate(
    gold: str | Path,
    *,
    methods: str | Sequence[str] = (),
    within: str | Sequence[str] = (),
    negatives: Negatives = "both",
    ablate: bool = False,
    sweep: bool = False,
    plot: str | Path | None = None,
) -> list[Figures]:
    """Cross-validate methods, by default all, on the same folds of the sets in a folder.

    `ablate` adds the ranker of wording alone, and without each group, and `sweep` the paper's MLP at each
    learning rate and number of epochs. `plot` names a file for the default ranker's reliability plot.
    """
    plot = plot_path(plot)
    methods, within = as_list(methods), as_list(within)
    names = [
        method.lower() if method.lower() in (QUOTES, RECALL) else method_name(method) for method in methods
    ]
    names = names or [*_installed_methods(), QUOTES, RECALL]
    poems = read_gold(Path(gold)) if names != [QUOTES] else []
    passages = read_gold(Path(gold), prose=True) if {QUOTES, RECALL} & set(names) else []
    if not poems and not passages:
        raise HonkaError("training.no_labels", folder=gold)
    rows = _on_poems(poems, names, within, negatives, ablate, sweep, plot) if poems else []
    if passages:
        with searching() as snapshot:
            rows += evaluate_quotes(snapshot, passages, within) if QUOTES in names else []
            rows += recall_of_prose(snapshot, passages, within) if RECALL in names else []
    return rows


def evaluate_tale(gold: str | Path, *, within: str | Sequence[str] = ()) -> list[TaleFigures]:
    """How many labelled passages lie among the best hits of the whole Tale of Genji."""
    if not (labels := read_gold(Path(gold), prose=True)):
        raise HonkaError("training.no_labels", folder=gold)
    with searching() as snapshot:
        return quotations.evaluate_tale(snapshot, labels, as_list(within))


def evaluate_relations(labels: str | Path, *, plot: str | Path | None = None) -> RelationFigures:
    """Measure the scores on a table with the columns borrower, source, relation and perhaps weight."""
    with searching(DEFAULT) as snapshot:
        return relations.evaluate_relations(snapshot, Path(labels), plot_path(plot))


def evaluate_allusions(
    labels: str | Path, *, within: str | Sequence[str] = (), kinds: str | Sequence[str] = ()
) -> list[AllusionFigures]:
    """Measure `search` and `quotes` on a table with the columns query, sources and kind.

    A kind is waka, verse or prose. Sources are sought in the Man'yōshū, the Hachidaishū and the Ise, unless
    `within` names other corpora or is "all". Nothing is trained.
    """
    with searching(DEFAULT) as snapshot:
        allusions = read_allusions(snapshot, Path(labels))
        corpora = () if as_list(within) == ["all"] else within or list(classics_in(snapshot))
    rows = []
    for kind in as_list(kinds) or KINDS:
        if chosen := [allusion for allusion in allusions if allusion.kind == kind]:
            queries = [allusion.query for allusion in chosen]
            if kind == "prose":
                method, answers = QUOTES, quotes_many(queries, top=LAST_RANK, within=corpora)
            else:
                method, answers = DEFAULT, search_many(queries, top=LAST_RANK, within=corpora)
            rows.append(figures_of(method, chosen, list(answers)))
    if not rows:
        raise HonkaError("training.no_allusions", path=labels)
    return rows


def _on_poems(
    labels: Sequence[Label],
    names: Sequence[str],
    within: Sequence[str],
    negatives: Negatives,
    ablate: bool,
    sweep: bool,
    plot: Path | None,
) -> list[Figures]:
    rows: list[Figures] = []
    with searching() as snapshot:
        cases = resolve(snapshot, labels)
        corpora = corpora_for(snapshot, [case.answers for case in cases], within)
        folds = folds_of_cases(cases)
        if DEFAULT in names or ablate or plot:
            rows += evaluate_default(snapshot, cases, folds, corpora, ablate, plot)
        if RECALL in names:
            rows += recall_of_poems(snapshot, cases, corpora)
        if set(names) <= {DEFAULT, QUOTES, RECALL} and not sweep:
            return rows
        all_poems = AllPoems(snapshot.db, corpora)
    for name in names:
        if name in BASELINES:
            rows += baselines.evaluate_baseline(name, all_poems, cases)
    if trained := [name for name in names if name in CLASSIFIERS]:
        rows += baselines.evaluate_trained(
            baselines.classifiers(trained, Settings()), all_poems, cases, folds, negatives
        )
    if sweep:
        rows += baselines.evaluate_trained(baselines.sweep, all_poems, cases, folds, negatives)
    return rows


def _installed_methods() -> list[str]:
    if find_spec("sklearn") and find_spec("lightgbm"):
        return list(METHODS)
    note(Message("training.classifiers_left_out"))
    return [DEFAULT, *BASELINES, "mlp"]
