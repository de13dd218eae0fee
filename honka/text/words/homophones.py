"""Telling homophones apart by their context: 世 from 夜, and 鳴く from 泣く.

A cue in the list of headwords decides. Otherwise a logistic regression for each kana key does.
"""

import gzip
import json
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from honka.text.script.kana import key_of
from honka.text.words.headwords import INFLECTING, Headword

MODEL = Path(__file__).parents[1] / "data" / "homophones.tsv.gz"
Weights = dict[str, dict[str, float]]
"""For each lemma, the weight of each feature."""

_NEAR = 30
"""Kana on either side, which is the whole of a tanka."""


class Context(NamedTuple):
    """The kana key around a word, and the keys of the words near it."""

    before: str
    after: str
    words: Sequence[str]

    @classmethod
    def of(cls, key: str, start: int, end: int, words: Sequence[str]) -> "Context":
        return cls(key[max(start - _NEAR, 0) : start], key[end : end + _NEAR], words)

    def features(self) -> list[str]:
        before, after = self.before, self.after
        return [
            "",
            *["<" + before[-size:] for size in range(1, 6) if size <= len(before)],
            *[">" + after[:size] for size in range(1, 6) if size <= len(after)],
            f"<{before[-1:]}>{after[:1]}",
            *[word for word in self.words if len(word) > 1],
        ]

    def has(self, cue: str) -> bool:
        if cue[0] == "~":
            return cue[1:] in self.before or cue[1:] in self.after
        before, _, after = cue.removeprefix("<").partition(">")
        return self.before.endswith(before) and self.after.startswith(after)


def cued(words: Sequence[Headword], context: Context) -> Headword | None:
    """The word with the longest cue that the context has."""
    cues = [(len(cue), -at) for at, word in enumerate(words) for cue in word.cues if context.has(cue)]
    return words[-max(cues)[1]] if cues else None


def likeliest(kana: str, words: Sequence[Headword], context: Context) -> Headword:
    """`words[0]` is the word that the source or the reader named, and wins where nothing is known."""
    named = words[0]
    if sure := cued(
        [word for word in words if (word.pos in INFLECTING) == (named.pos in INFLECTING)], context
    ):
        return sure
    weights = weights_of(key_of(kana))
    if named.lemma not in weights:
        return named
    features = context.features()

    def score(word: Headword) -> float:
        # The reader knows the grammar, and tells verbs apart, but takes all nouns of one sound for one.
        agreement = (word.pos == named.pos) + (word is named and word.pos in INFLECTING)
        return sum(map(weights[word.lemma].get, features, repeat(0.0))) + agreement

    return max((word for word in words if word.lemma in weights), key=score)


@cache
def weights_of(key: str) -> Weights:
    weights: Weights = json.loads(_model().get(key, "{}"))
    return weights


@cache
def _model() -> dict[str, str]:
    lines = gzip.decompress(MODEL.read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)
