"""Keeping the judge from filling every haiku with the few words that it trusts most."""

from dataclasses import replace

import numpy as np

from honka.haiku.decoding import Constraints, Decoder
from honka.haiku.generate import TEMPERATURE
from honka.haiku.judge.context import words_of
from honka.haiku.judge.judge import OVERUSE_BITS, Judge, overuse_slots
from honka.haiku.model.lstm import Model
from honka.haiku.model.vocabulary import Vocabulary
from honka.progress import track

_ROUNDS, _DRAFTS, _BEST = 5, 3000, 250
_TOLERATED = 2.5
"""How many times as often as the corpus the best drafts may use a word."""
_STEP = 0.08


def with_overuse_charged(judge: Judge, model: Model) -> Judge:
    """Each round drafts, and raises the charge on every content word that the best drafts use too often."""
    random, vocabulary = np.random.default_rng(0), Vocabulary(model)
    shares = np.array(model.token_table.counts)[vocabulary.token_ids[1:]] / model.facts["training_haiku"]
    in_corpus = np.bincount(overuse_slots(words_of(vocabulary.tokens[1:])), shares, 1 << OVERUSE_BITS)
    for _ in track(range(_ROUNDS), "Balancing words"):
        decoder = Decoder(model, judge, TEMPERATURE)
        drafts = sorted(decoder.write(Constraints(), _DRAFTS, random), key=lambda draft: draft.merit)
        best = list({draft.lines[:2]: draft for draft in drafts[-2 * _BEST :]}.values())
        words = words_of([token for draft in best for token in draft.tokens if not token.season])
        used = np.bincount(overuse_slots(words[words["is_content"]]), minlength=1 << OVERUSE_BITS)
        tolerated = _TOLERATED * in_corpus * len(best) + 1
        charges = judge.weights["overuse"] + _STEP * np.log((used + 1) / (tolerated + 1)).clip(min=-0.25)
        judge = replace(judge, weights=judge.weights | {"overuse": charges.clip(min=0).astype(np.float32)})
    return judge
