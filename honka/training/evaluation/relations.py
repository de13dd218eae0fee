"""Measures the probabilities of relations on labelled pairs that the model was not trained on."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from honka.engine.compare import compare
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.query import parse_query
from honka.engine.results import RELATIONS
from honka.errors import HonkaError, at_place
from honka.progress import track
from honka.reviewing.pair_files import pair_in, read_pairs
from honka.training.evaluation.plots import plot_reliability
from honka.training.labels.pairs import shipped_labels

_CONFIDENT = 0.8


@dataclass(frozen=True)
class RelationFigures:
    """A share is None if there are no pairs to take it of."""

    pairs: int
    left_out: int
    """Rows that are among the shipped model's own labels."""
    average_precision: float | None
    """For honka, without weights."""
    sum_over_true: float | None
    """The scores' sum over the true number of honkadori, with weights."""
    right_when_confident: float | None
    """The share of honkadori among scores of 0.8 or more, with weights."""
    variants_and_exchanges_named: float | None
    relation_right: float | None


def evaluate_relations(snapshot: IndexSnapshot, path: Path, plot: Path | None) -> RelationFigures:
    trained = {label[:2] for label in shipped_labels()}
    parse = partial(parse_query, snapshot)
    pairs, labels, weights, left_out = [], [], [], 0
    for row in track(
        list(read_pairs(path, {"relation": (), "weight": ()}, required=["relation"])), "Reading pairs"
    ):
        with at_place(row.place):
            borrower, (source, *_) = pair_in(row)
            relation, weight = (row.get("relation") or "").lower(), row.get("weight") or "1"
            if relation not in RELATIONS or not weight.replace(".", "", 1).isdecimal():
                raise HonkaError("training.bad_relation_row", choices=RELATIONS)
            # As typed first, since a trained row's poems need not be loaded.
            pair = None if (borrower, source) in trained else (parse(borrower), parse(source))
        if pair is None or (pair[0].id, pair[1].id) in trained:
            left_out += 1
            continue
        pairs.append(pair)
        labels.append(relation)
        weights.append(float(weight))

    found = compare(snapshot, pairs)
    scores = np.array([each.score for each in found])
    label, weight_of = np.array(labels, str), np.array(weights)
    honka, named = label == "honka", label == np.array([each.relation for each in found], str)
    if plot and found:
        plot_reliability(scores, honka, weight_of, plot)
    ranked = honka[np.argsort(-scores, kind="stable")]
    confident, special = weight_of * (scores >= _CONFIDENT), np.isin(label, ("variant", "exchange"))
    return RelationFigures(
        len(found),
        left_out,
        _share((ranked.cumsum() / np.arange(1, len(ranked) + 1))[ranked].sum(), ranked.sum()),
        _share(scores @ weight_of, honka @ weight_of),
        _share(honka @ confident, confident.sum()),
        _share(named[special].sum(), special.sum()),
        _share(named.sum(), len(named)),
    )


def _share(part: float, whole: float) -> float | None:
    return round(float(part / whole), 3) if whole else None
