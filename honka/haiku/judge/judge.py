"""The judge: the risk that a word spoils a draft's grammar or sense, given the words before it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from honka.haiku.judge.associations import Associations
from honka.haiku.judge.context import REMEMBERED, Context, Words, ends_line, mix
from honka.haiku.model.lstm import Floats, Integers
from honka.haiku.scansion import BREAKS
from honka.model_files import Arrays, load_weights, save_weights

SHIPPED_JUDGE = Path(__file__).with_name("judge.safetensors")
TRAIT_BITS, OVERUSE_BITS = 16, 14


class Evidence(NamedTuple):
    """What is known of each candidate word. The first axis is that of the measures or traits."""

    measures: Floats
    traits: Integers
    """Hashes, such as of the word with the one before it, each of which has a weight."""


@dataclass(frozen=True)
class Judge:
    associations: Associations
    weights: Arrays

    def risks(self, context: Context, words: Words, likelihood: Floats) -> Floats:
        """A draft is sound with a probability of e to the minus the sum of its words' risks."""
        measures, traits = evidence(self.associations, context, words, likelihood)
        weights = self.weights
        hidden = weights["hidden"] @ measures.reshape(len(measures), -1) + weights["hidden_bias"][:, None]
        faults = weights["output"] @ np.maximum(hidden, 0) + weights["output_bias"][:, None]
        faults += weights["traits"].take(traits.reshape(len(traits), -1), axis=0).sum(axis=0)
        return np.asarray(np.logaddexp(0, faults).sum(axis=0).reshape(words.shape))

    def overuse(self, words: Words) -> Floats:
        """A charge on the words that would otherwise fill the best drafts, such as 上野 and 水車."""
        return np.asarray(self.weights["overuse"][overuse_slots(words)])

    def save(self, path: Path, facts: dict[str, str]) -> None:
        halves = {name: array.astype(np.float16) for name, array in self.weights.items()}
        save_weights(path, {**halves, "associations": self.associations.packed()}, facts)


def overuse_slots(words: Words) -> Integers:
    return np.asarray(words["spelling"] % (1 << OVERUSE_BITS), np.int64)


@cache
def load_judge(path: Path = SHIPPED_JUDGE) -> Judge:
    arrays, _ = load_weights(path)
    associations = Associations.unpacked(arrays.pop("associations"))
    return Judge(associations, {name: array.astype(np.float32) for name, array in arrays.items()})


def evidence(associations: Associations, context: Context, words: Words, likelihood: Floats) -> Evidence:
    """`likelihood` is the language model's log probability of each word."""
    spoken, kind, is_content = context.spoken + words["morae"], words["kind"], words["is_content"]
    measures = [
        likelihood,
        *associations.features(context, words),
        *(words[name] for name in ("is_content", "is_predicate", "is_kigo", "has_kind", "morae")),
        ends_line(context.spoken),
        ends_line(spoken),
        spoken == BREAKS[-1],
        spoken / BREAKS[-1],
        (context.kanji & words["kanji"]) > 0,
        (context.particles & words["particle"]) > 0,
        (context.kinds[:, None] == kind[..., None]).any(axis=2),
        *(context.lemmas[:, back, None] > 0 for back in range(REMEMBERED)),
    ]
    form, kinds, links = context.form_of(words), context.kinds.T[..., None], context.links.T[..., None]
    traits = [
        mix(0, words["lemma"]),
        mix(1, context.spelling, words["spelling"]),
        mix(2, context.forms[:, :1], form),
        mix(3, context.forms[:, :1], context.forms[:, 1:2], form),
        mix(4, kind),
        mix(5, links[0], kind),
        mix(6, links[0], links[1], form),
        mix(7, context.particles, form),
        mix(8, kinds[0], words["spelling"] * ~is_content),
        *(mix(9 + bool(back), kinds[back], links[back], kind) * is_content for back in range(REMEMBERED)),
        *(mix(11, kinds[back] + kind) * is_content for back in range(REMEMBERED)),
        mix(12, context.lemmas[:, :1], links[0], kind),
        mix(13, kinds[0], links[0], words["lemma"]),
        mix(14, context.pattern, form),
    ]
    table = np.empty((len(measures), *words.shape), np.float32)
    for row, measure in zip(table, measures, strict=True):
        row[:] = measure
    return Evidence(table, (np.array(traits) >> np.uint64(64 - TRAIT_BITS)).view(np.int64))
