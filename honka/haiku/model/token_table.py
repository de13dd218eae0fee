"""The tokens that a model knows, and where in the metre each one is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from honka.haiku.model.examples import Token
from honka.haiku.scansion import BREAKS

EDGE, TOPIC = 0, 1
"""The start or end of a poem, and the place where its kigo goes."""
MARKERS = ("|", "$")
RESERVED = (Token(""), Token("", pos="topic"), *map(Token, MARKERS))
LONGEST_LINE = 8
PLACES = 3 * (LONGEST_LINE + 1) * 2

Count = TypeVar("Count", int, NDArray[np.int64])


def place(line: Count, morae_left: Count, kigo_pending: Count) -> Count:
    """A position in the metre as a number below `PLACES`, which a model with readings takes as input."""
    return (line * (LONGEST_LINE + 1) + morae_left) * 2 + kigo_pending


def place_after(spoken: NDArray[np.int64], kigo_pending: NDArray[np.int64]) -> NDArray[np.int64]:
    """The same, for haiku in strict metre that have reached so many morae."""
    lines = np.searchsorted(BREAKS, spoken, "right").astype(np.int64)
    return place(lines, np.array(BREAKS)[lines] - spoken, kigo_pending)


def stand_in(token: Token) -> Token:
    """The token for a word too rare to have its own. It keeps the morae, and the season or part of speech."""
    return Token("", "ー" * min(token.morae, LONGEST_LINE), token.season, "" if token.season else token.pos)


@dataclass(frozen=True)
class TokenTable:
    tokens: Sequence[Token]
    counts: Sequence[int]
    """In the training haiku. A kigo is counted where it is the topic."""
    rare: dict[int, list[str]]
    """The words that each stand-in replaced."""

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def morae(self) -> NDArray[np.int64]:
        return np.array([token.morae for token in self.tokens])

    @cached_property
    def _ids(self) -> dict[tuple[str, ...], int]:
        return {identity(token): token_id for token_id, token in enumerate(self.tokens)}

    def token_id(self, token: Token) -> int:
        """The token's own id, or else that of the nearest stand-in."""
        for nearest in (token, stand_in(token), stand_in(token._replace(pos="", season=""))):
            if nearest != RESERVED[EDGE] and (token_id := self._ids.get(identity(nearest))) is not None:
                return token_id
        return self._ids[identity(RARE)]

    def spell(self, token_id: int, random: np.random.Generator) -> str:
        words = self.rare.get(token_id)
        return words[random.integers(len(words))] if words else self.tokens[token_id].text


RARE = Token("", pos="rare")
"""The stand-in of models without readings."""


def identity(token: Token) -> tuple[str, ...]:
    """Words that look and sound the same are one token, whatever their tags."""
    return token[:3] if token.text else token[:4]
