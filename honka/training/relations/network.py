"""Fitting the network of relations. It is small enough for NumPy."""

import json

import numpy as np
from scipy.optimize import brentq

from honka.engine.index.window import Column
from honka.engine.rank.network import HONKA, RelationModel, softmax
from honka.engine.rank.standing import Standing
from honka.engine.results import RELATIONS
from honka.model_files import Arrays
from honka.training.relations.views import Rows

_NETWORKS = 6
_HIDDEN = 48
_EPOCHS = 14
_BATCH = 256
_RATE = 0.004
_DECAY = 0.5
_DROPOUT = 0.15
# A label that its labeller doubted counts for this much.
_UNSURE_WEIGHT = 0.8
# More of the ranker orders a search a little better, and tells honkadori from likeness worse.
_RANKERS_SHARE = 0.25


def fit_network(rows: Rows, standing: Standing, seed: int = 0) -> RelationModel:
    """Several networks from other starts, joined into one whose logits are their mean."""
    table = np.array(list(rows.features.values()), float).T
    arrays = {"mean": table.mean(0), "scale": table.std(0).clip(0.15), **standing._asdict()}
    model = RelationModel(arrays, {"features": json.dumps(list(rows.features))})
    inputs = model.inputs(rows.features).astype(np.float32)
    weight = (rows.weight * np.where(rows.sure, 1, _UNSURE_WEIGHT)).astype(np.float32)
    networks = [
        _fit_one(inputs, rows.relation, weight, np.random.default_rng([seed, n])) for n in range(_NETWORKS)
    ]

    arrays["hidden"], arrays["hidden_bias"] = (
        np.concatenate([each[name] for each in networks], -1) for name in ("hidden", "hidden_bias")
    )
    arrays["output"] = np.concatenate([each["output"] for each in networks]) / _NETWORKS
    arrays["direct"], arrays["bias"] = (
        np.mean([each[name] for each in networks], 0) for name in ("direct", "bias")
    )

    def surplus(offset: float) -> float:
        arrays["blend"] = np.array([_RANKERS_SHARE, offset])
        return float(
            rows.weight @ (softmax(model.logits(rows.features))[:, HONKA] - (rows.relation == HONKA))
        )

    surplus(brentq(surplus, -10, 10, xtol=0.001))  # so that the scores add up to the number of honkadori
    return model


def _fit_one(inputs: Column, relation: Column, weight: Column, random: np.random.Generator) -> Arrays:
    """AdamW on the cross-entropy, with a rate that falls to nothing."""
    size, classes = inputs.shape[1], len(RELATIONS)
    start = {
        "hidden": random.normal(0, size**-0.5, (size, _HIDDEN)),
        "hidden_bias": np.zeros(_HIDDEN),
        "output": random.normal(0, 0.05, (_HIDDEN, classes)),
        "direct": np.zeros((size, classes)),
        "bias": np.log(np.bincount(relation, minlength=classes) + 1.0),
    }
    network = {name: array.astype(np.float32) for name, array in start.items()}
    mean, square = ({name: np.zeros_like(array) for name, array in network.items()} for _ in range(2))
    order = np.concatenate([random.permutation(len(inputs)) for _ in range(_EPOCHS)])
    batches = np.array_split(order, len(order) // _BATCH + 1)
    for step, batch in enumerate(batches, 1):
        rate = _RATE * min(step / 50, 1) * (1 - step / len(batches))
        for name, slope in _slopes(network, inputs[batch], relation[batch], weight[batch], random).items():
            mean[name] += 0.1 * (slope - mean[name])
            square[name] += 0.01 * (slope * slope - square[name])
            decay = _DECAY * (network[name].ndim > 1)
            network[name] -= rate * (mean[name] / (np.sqrt(square[name]) + 1e-6) + decay * network[name])
    return network


def _slopes(
    network: Arrays, inputs: Column, relation: Column, weight: Column, random: np.random.Generator
) -> Arrays:
    kept = (random.random((len(inputs), _HIDDEN), np.float32) >= _DROPOUT) / np.float32(1 - _DROPOUT)
    hidden = (inputs @ network["hidden"] + network["hidden_bias"]).clip(0) * kept
    on_logits = softmax(hidden @ network["output"] + inputs @ network["direct"] + network["bias"])
    on_logits[np.arange(len(inputs)), relation] -= 1
    on_logits *= weight[:, None] / len(inputs)
    on_hidden = on_logits @ network["output"].T * kept * (hidden > 0)
    return {
        "hidden": inputs.T @ on_hidden,
        "hidden_bias": on_hidden.sum(0),
        "output": hidden.T @ on_logits,
        "direct": inputs.T @ on_logits,
        "bias": on_logits.sum(0),
    }
