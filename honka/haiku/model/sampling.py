"""The paper's roulette: each token drawn by its probability, with no constraint."""

import numpy as np
from numpy.typing import NDArray

from honka.haiku.model.lstm import Floats, Integers, Model
from honka.haiku.model.token_table import EDGE, MARKERS, TOPIC, place_after
from honka.haiku.scansion import BREAKS

POEMS_AT_ONCE = 256
_MOST_TOKENS = 40
_BLOCK = 32


def draw_columns(weights: Floats, random: np.random.Generator, count: int = 1) -> Integers:
    """`count` columns for each row, each with a chance in proportion to its weight."""
    # Drawing a block and then a column in it spares a running sum over every column.
    rows, width = weights.shape
    starts = np.arange(0, width, _BLOCK)
    blocks = _draw_index(np.add.reduceat(weights, starts, axis=1)[:, None], random.random((rows, count, 1)))
    columns = starts[blocks, None] + np.arange(_BLOCK)
    inside = weights.take(columns.clip(max=width - 1) + width * np.arange(rows)[:, None, None])
    return np.asarray(
        starts[blocks] + _draw_index(inside * (columns < width), random.random((rows, count, 1)))
    )


def _draw_index(weights: Floats, shares: NDArray[np.float64]) -> Integers:
    sums = weights.cumsum(axis=2, dtype=np.float64)
    return np.asarray((sums > shares * sums[..., -1:]).argmax(axis=2))


def roulette(model: Model, count: int, random: np.random.Generator, temperature: float = 1) -> list[str]:
    sizes = (min(POEMS_AT_ONCE, count - done) for done in range(0, count, POEMS_AT_ONCE))
    return [text for size in sizes for text in _sample(model, size, random, temperature)]


def _sample(model: Model, count: int, random: np.random.Generator, temperature: float) -> list[str]:
    token_table, texts = model.token_table, [""] * count
    topics = np.zeros(count, np.int64)
    if model.with_readings:
        uses = np.array([bool(token.season) for token in token_table.tokens]) * token_table.counts
        topics = random.choice(len(uses), count, p=uses / uses.sum())
    rows, memory = np.arange(count), model.start(count)
    token_ids, spoken, pending = np.full(count, EDGE), np.zeros(count, np.int64), np.ones(count, np.int64)
    for _ in range(_MOST_TOKENS):
        output = model.step(memory, token_ids, place_after(spoken, pending), topics)
        logits = output @ model.weights["writes"].T + model.weights["bias"]
        weights = np.exp((logits - logits.max(axis=1, keepdims=True)) / temperature)
        token_ids = draw_columns(weights, random)[:, 0]
        pending, token_ids = pending * (token_ids != TOPIC), np.where(token_ids == TOPIC, topics, token_ids)
        spoken = spoken + token_table.morae[token_ids]
        for row, token_id in zip(rows.tolist(), token_ids.tolist(), strict=True):
            texts[row] += token_table.spell(token_id, random)
        going = (token_ids != EDGE) & (spoken < BREAKS[-1])
        if not going.any():
            break
        rows, token_ids, spoken, pending, topics = (
            a[going] for a in (rows, token_ids, spoken, pending, topics)
        )
        memory = memory[going]
    return [text.translate(dict.fromkeys(map(ord, MARKERS))) for text in texts]
