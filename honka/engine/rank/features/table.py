"""The groups of features. Adding one means a function and a line here."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.fame import shipped_fame
from honka.engine.rank.features import lines, paper, phrases, words
from honka.engine.rank.matching import Features, WindowPairs


def fame_of_source(pairs: WindowPairs) -> Features:
    return dict(zip(shipped_fame().names, pairs.source["fame"].astype(np.float32).T, strict=False))


FAME = "fame"
Groups = dict[str, Callable[[WindowPairs], Features]]
GROUPS: Groups = {
    "the paper's seven": paper.seven,
    "line vectors": lines.line_vectors,
    "kana runs": phrases.kana_runs,
    "kana bigrams": phrases.kana_bigrams,
    "whole and stock lines": lines.whole_lines,
    "words": words.whole_words,
    "parts of words": words.word_parts,
    "word combinations": words.combinations,
    FAME: fame_of_source,
}


def feature_table(pairs: WindowPairs, groups: Groups, names: Sequence[str]) -> NDArray[np.float32]:
    """A row for each named feature and a column for each pair."""
    features = pairs.features(groups.values())
    return np.array([features[name] for name in names], np.float32)
