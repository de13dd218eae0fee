"""Which poems a pair of words stands for, whatever their order and the particle between them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import cues_of, matches
from honka.engine.index.key_phrases import SHARE_SCALE, PoemRows
from honka.engine.index.window import Column, Windows
from honka.engine.model import SHIPPED
from honka.model_files import load_weights

WORD_PAIRS_FILE = SHIPPED / "word-pairs.safetensors"


class PairCalls(NamedTuple):
    """Each pair of adjacent words in some windows, with each poem that it stands for."""

    window: Column
    poem: Column
    share: Column
    """Of the later poems with the pair, those whose other words point to this poem."""
    start: Column
    end: Column


class WordPairs(PoemRows):
    def calls(self, windows: Windows) -> PairCalls:
        cues, table = cues_of(windows, apart=1), self._arrays
        cue, entry = matches(cues.code.astype(np.uint32), table["cue"])
        poem, share = table["cue_poem"][entry].astype(np.intp), (table["cue_share"][entry] / SHARE_SCALE) ** 2
        return PairCalls(cues.window[cue], poem, share, cues.start[cue], cues.end[cue])


@cache
def shipped_word_pairs() -> WordPairs:
    return WordPairs(*load_weights(WORD_PAIRS_FILE))
