"""Which poems the Heian tales' prose takes, and by which words.

Each taking keeps the checksum of its sentence, so that a passage is never counted as evidence for itself.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import cues_of, equal_pairs, kind_of, matches
from honka.engine.index.key_phrases import SHARE_SCALE, PoemRows
from honka.engine.index.passage import Passage
from honka.engine.index.window import Column, Windows
from honka.engine.model import SHIPPED
from honka.model_files import Arrays, load_weights

TALE_PHRASES_FILE = SHIPPED / "tale-phrases.safetensors"


class TaleCalls(NamedTuple):
    """Each cue of some windows, with each poem that other passages take it from."""

    window: Column
    poem: Column
    kind: Column
    takers: Column


class TalePhrases(PoemRows):
    """The arrays `poem`, `weight` and `sentence` have a row for each taking, by ascending sentence."""

    def __init__(self, arrays: Arrays, facts: dict[str, str]) -> None:
        super().__init__(arrays, facts)
        self._poem = arrays["poem"].astype(np.int64)
        self._weight = (arrays["weight"] / SHARE_SCALE) ** 2
        self._takers = np.bincount(self._poem, self._weight, 1)

    def own_takings(self, passages: Sequence[Passage]) -> tuple[Column, Column]:
        """Each passage's place in the list, with each taking that was counted in that passage."""
        found = sorted({(at, sum_) for at, each in enumerate(passages) for _, sum_ in each.sentences()})
        passage, sentence = np.array(found, np.int64).reshape(-1, 2).T
        rows, taking = matches(sentence.astype(np.uint32), self._arrays["sentence"])
        return passage[rows], taking

    def takers(self, passage: Column, poem: Column, own: tuple[Column, Column]) -> Column:
        """How many other passages take each poem."""
        row, found = equal_pairs((passage, poem), (own[0], self._poem[own[1]]))
        others: Column = self._takers[poem] - np.bincount(row, self._weight[own[1][found]], len(poem))
        return others.clip(0)

    def calls(self, windows: Windows, own: tuple[Column, Column]) -> TaleCalls:
        cues = cues_of(windows)
        cue, entry = matches(cues.code.astype(np.uint32), self._arrays["cue"])
        taking = self._arrays["cue_taking"][entry].astype(np.int64)
        passage = windows["entry"][cues.window[cue]].astype(np.int64)
        other = ~np.isin(passage << 32 | taking, own[0] << 32 | own[1])
        keys, rows = np.unique(cue[other] << 32 | self._poem[taking[other]], return_inverse=True)
        takers = np.bincount(rows, self._weight[taking[other]], len(keys))
        return TaleCalls(cues.window[keys >> 32], keys % (1 << 32), kind_of(cues.code[keys >> 32]), takers)


@cache
def shipped_tale_phrases() -> TalePhrases:
    return TalePhrases(*load_weights(TALE_PHRASES_FILE))
