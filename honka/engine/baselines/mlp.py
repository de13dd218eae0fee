"""The paper's MLP (appendix A.1 and A.3).

It is in NumPy because scikit-learn's has no dropout, and torch beside LightGBM can crash on macOS.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.special import expit

from honka.engine.index.window import Column
from honka.model_files import Arrays

LEARNING_RATE = 2e-2
EPOCHS = 900
_WIDTHS = (7, 32, 16, 1)
_DROPOUT = 0.2
_BATCH = 8
_WEIGHT_DECAY = 1e-3
_BETAS = (0.9, 0.999)


def _layers(flat: Column) -> list[Column]:
    """Views of the parameters. Each layer's last row is its bias."""
    shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise(_WIDTHS)]
    pieces = np.split(flat, np.cumsum([rows * columns for rows, columns in shapes])[:-1])
    return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=True)]


def train(features: Column, labels: Column, rate: float, epochs: int) -> Iterator[Arrays]:
    """The model after each epoch of Adam on binary cross-entropy."""
    random = np.random.default_rng(0)
    mean, spread = features.mean(0), features.std(0).clip(1e-6)
    scaled = (features - mean) / spread
    flat = np.concatenate([random.uniform(-1, 1, (a + 1) * b) / np.sqrt(a) for a, b in pairwise(_WIDTHS)])
    slope, first, second = np.zeros((3, len(flat)))
    layers, slopes = _layers(flat), _layers(slope)
    step = 0
    for _ in range(epochs):
        order = random.permutation(len(labels))
        inputs, targets = scaled[order], labels[order, None]
        kept = [(random.random((len(labels), width)) > _DROPOUT) / (1 - _DROPOUT) for width in _WIDTHS[1:-1]]
        for start in range(0, len(labels), _BATCH):
            batch = slice(start, start + _BATCH)
            backpropagate(layers, inputs[batch], targets[batch], [mask[batch] for mask in kept], slopes)
            slope += _WEIGHT_DECAY * flat
            step += 1
            first += (1 - _BETAS[0]) * (slope - first)
            second += (1 - _BETAS[1]) * (slope * slope - second)
            flat -= (
                rate / (1 - _BETAS[0] ** step) * first / (np.sqrt(second / (1 - _BETAS[1] ** step)) + 1e-8)
            )
        # A dead unit's weights decay into denormal numbers, on which arithmetic is very slow.
        for values in (flat, first, second):
            values[np.abs(values) < 1e-30] = 0
        yield {"mean": mean, "spread": spread, "parameters": flat.copy()}


def backpropagate(
    layers: list[Column], inputs: Column, targets: Column, dropout: list[Column], slopes: list[Column]
) -> None:
    """Write the gradient of the mean loss into `slopes`."""
    values, gates = [inputs], []
    for layer, mask in zip(layers, dropout, strict=False):
        sums = values[-1] @ layer[:-1] + layer[-1]
        gates.append(mask * (sums > 0))
        values.append(sums * gates[-1])
    error = (expit(values[-1] @ layers[-1][:-1] + layers[-1][-1]) - targets) / len(targets)
    for layer, slope in zip(reversed(layers), reversed(slopes), strict=True):
        slope[:-1], slope[-1] = values.pop().T @ error, error.sum(0)
        if gates:
            error = error @ layer[:-1].T * gates.pop()


def log_odds(model: Arrays, features: Column) -> Column:
    *hidden, last = _layers(model["parameters"])
    values = (features - model["mean"]) / model["spread"]
    for layer in hidden:
        values = np.maximum(values @ layer[:-1] + layer[-1], 0)
    output: Column = values @ last[:-1, 0] + last[-1, 0]
    return output
