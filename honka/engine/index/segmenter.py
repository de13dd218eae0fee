"""Finds the words of a line from its kana key alone, so that no spelling can change them.

It is a hidden Markov model. Each particle is a state of its own, and verbs and adjectives have one for
each ending.
"""

from functools import lru_cache
from typing import NamedTuple

UNKNOWN_STATE = 1
LONGEST_FORM = 9
_UNKNOWN_COST = 7.0
_UNKNOWN_COST_PER_KANA = 2.5
_LONGEST_UNKNOWN = 5


class Form(NamedTuple):
    """One way to take a run of kana."""

    state: int
    cost: float
    word: int
    """0 for a particle, an auxiliary or an unknown word."""


class FoundWord(NamedTuple):
    start: int
    end: int
    word: int


class Segmenter:
    def __init__(self, forms: dict[str, list[Form]], transitions: list[list[float]]) -> None:
        """`transitions[a][b]` is the cost of state b after state a. State 0 is either edge of the line."""
        self._forms = forms
        self._transitions = transitions
        self._unknown = [
            [Form(UNKNOWN_STATE, _UNKNOWN_COST + _UNKNOWN_COST_PER_KANA * length, 0)]
            * (length <= _LONGEST_UNKNOWN)
            for length in range(LONGEST_FORM + 1)
        ]
        self.content_words = lru_cache(maxsize=200_000)(self._content_words)

    def _content_words(self, key: str) -> tuple[FoundWord, ...]:
        # paths[position][state] is the cheapest way there, with its content words.
        paths: list[dict[int, tuple[float, tuple[FoundWord, ...]]]] = [{0: (0.0, ())}]
        for end in range(1, len(key) + 1):
            here: dict[int, tuple[float, tuple[FoundWord, ...]]] = {}
            for start in range(max(end - LONGEST_FORM, 0), end):
                for state, cost, word in self._forms.get(key[start:end]) or self._unknown[end - start]:
                    total, tokens = self._cheapest(paths[start], state)
                    if state not in here or total + cost < here[state][0]:
                        here[state] = total + cost, (*tokens, FoundWord(start, end, word)) if word else tokens
            paths.append(here)
        return self._cheapest(paths[-1], 0)[1]

    def _cheapest(
        self, paths: dict[int, tuple[float, tuple[FoundWord, ...]]], state: int
    ) -> tuple[float, tuple[FoundWord, ...]]:
        transitions = self._transitions
        return min([(cost + transitions[last][state], tokens) for last, (cost, tokens) in paths.items()])
