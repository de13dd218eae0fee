"""The groups of features. Adding one means a function and a line here."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from honka.engine.features import lines, paper, phrases, words
from honka.engine.matching import Features, Pairs

GROUPS: dict[str, Callable[[Pairs], Features]] = {
    "the paper's seven": paper.seven,
    "line vectors": lines.line_vectors,
    "kana runs": phrases.kana_runs,
    "whole and stock lines": lines.whole_lines,
    "words": words.whole_words,
    "parts of words": words.word_parts,
    "word combinations": words.combinations,
    "related words": words.related_words,
}


def feature_table(pairs: Pairs, names: Sequence[str]) -> NDArray[np.float32]:
    """A row for each named feature and a column for each pair."""
    features = {name: column for group in GROUPS.values() for name, column in group(pairs).items()}
    return np.array([features[name] for name in names], np.float32)
