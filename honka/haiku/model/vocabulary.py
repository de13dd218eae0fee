"""The words that a model may write, and where in a haiku each may stand."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from honka.haiku.kireji import KIREJI
from honka.haiku.model.examples import Token
from honka.haiku.model.lstm import Floats, Integers, Model
from honka.haiku.model.token_table import TOPIC
from honka.haiku.scansion import BREAKS
from honka.text.lexicon.grammar import is_bound
from honka.text.script.kana import is_kana, unvoiced

_FEWEST_USES, _FEWEST_USES_OF_A_KIGO = 6, 4


class Vocabulary:
    """A column for each word. Column 0 stands for the haiku's kigo, and no other kigo has one."""

    def __init__(self, model: Model) -> None:
        table = model.token_table
        printable = [index for index, token in enumerate(table.tokens) if _is_printable(token)]
        self.kigo = {
            table.tokens[index]: table.counts[index]
            for index in printable
            if table.tokens[index].season and table.counts[index] >= _FEWEST_USES_OF_A_KIGO
        }
        """With how often each was used."""
        words = [i for i in printable if not table.tokens[i].season and table.counts[i] >= _FEWEST_USES]
        self.token_ids = np.array([TOPIC, *words])
        self.tokens = [table.tokens[index] for index in self.token_ids]
        self.morae = table.morae[self.token_ids]
        uses = np.array([model.facts["training_haiku"], *(table.counts[index] for index in words)])
        self.commonness = np.log(uses / uses.sum())
        self.is_kireji = np.array([token.text in KIREJI for token in self.tokens])
        self.is_bound = np.array([is_bound(token.pos) for token in self.tokens])
        self._is_prefix = np.array([token.pos.startswith("接頭") for token in self.tokens])
        self._writes = np.ascontiguousarray(model.weights["writes"][self.token_ids].T)
        self._bias = model.weights["bias"][self.token_ids]
        self._allowed_after = cache(self._allowed)

    def logits(self, output: Floats) -> Floats:
        logits: Floats = output @ self._writes
        logits += self._bias
        return logits

    def allowed(self, spoken: Integers, pending: Integers, has_kireji: NDArray[np.bool_]) -> Floats:
        """For each draft, 1 for the words that may follow and 0 for the others."""
        states = zip(spoken.tolist(), pending.tolist(), has_kireji.tolist(), strict=True)
        return np.array([self._allowed_after(*state) for state in states])

    def _allowed(self, spoken: int, pending: int, has_kireji: bool) -> Floats:
        """What may follow `spoken` morae, while a kigo of `pending` morae is yet to be placed."""
        line_end = min(end for end in BREAKS if end > spoken)
        ends = spoken + self.morae
        allowed = (ends <= line_end) & np.isin(ends, [end for end in range(18) if has_room(end, pending)])
        allowed &= ~((ends == line_end) & (self._is_prefix | (self.is_kireji & has_kireji)))
        if spoken in (0, *BREAKS):
            allowed &= ~self.is_bound
        allowed[0] = 0 < pending <= line_end - spoken
        return np.asarray(allowed, np.float32)


def has_room(spoken: int, morae: int) -> bool:
    """Whether a word of so many morae fits in some line, after `spoken` morae."""
    return any(end - max(start, spoken) >= morae for start, end in pairwise((0, *BREAKS)))


def _is_printable(token: Token) -> bool:
    """Not a stand-in or a marker, nor spelt without its voicing marks, as Shiki often wrote."""
    unmarked = (
        is_kana(token.text) and token.text == unvoiced(token.text) and token.kana != unvoiced(token.kana)
    )
    return bool(token.text and token.kana) and not unmarked
