"""Finds the words of a line from its kana key alone, so that no spelling can change them.

It is a hidden Markov model. Each particle is a state of its own, and verbs and adjectives have one for
each ending.
"""

import re
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from honka.text.reading import Reading
from honka.text.script.kana import KANJI

UNKNOWN_STATE = 1
LONGEST_FORM = 9
_UNKNOWN_COST = 7.0
_UNKNOWN_COST_PER_KANA = 2.5
_LONGEST_UNKNOWN = 5
IN_KANA, OPENS_KANJI, IN_KANJI = ".<-"
"""How one kana is written. Prose has many words that waka lack, and its kanji show where they lie."""
_AGAINST_KANJI = 6.0
_KANJI = re.compile(f"[{KANJI}々]")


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


_Path = tuple[float, tuple[tuple[int, int, int], ...]]


class Segmenter:
    def __init__(self, forms: dict[str, list[Form]], transitions: list[list[float]]) -> None:
        """`transitions[a][b]` is the cost of state b after state a. State 0 is either edge of the line."""
        self._forms = forms
        self._costs_into = list(zip(*transitions, strict=True))
        self._unknown = [
            [Form(UNKNOWN_STATE, _UNKNOWN_COST + _UNKNOWN_COST_PER_KANA * length, 0)]
            * (length <= _LONGEST_UNKNOWN)
            for length in range(LONGEST_FORM + 1)
        ]
        self.content_words = lru_cache(maxsize=100_000)(self._content_words)

    def forms_of(self, key: str) -> list[Form]:
        return self._forms.get(key, [])

    def _content_words(self, key: str, script: str = "") -> tuple[FoundWord, ...]:
        """`script` says how each kana is written, if that is to count."""
        # The cheapest way to each state at each position, with its content words.
        paths: list[dict[int, _Path]] = [{0: (0.0, ())}, *({} for _ in key)]
        for start in range(len(key)):
            before, entered = list(paths[start].items()), {}
            for end in range(start + 1, min(start + LONGEST_FORM, len(key)) + 1):
                forms, here = self._forms.get(key[start:end]) or self._unknown[end - start], paths[end]
                for_any, for_particle = _against(script[start:end]) if forms and script else (0, 0)
                for state, cost, word in forms:
                    if state not in entered:
                        entered[state] = self._cheapest(before, state)
                    total, words = entered[state]
                    total += cost + (for_any if word or state == UNKNOWN_STATE else for_particle)
                    if state not in here or total < here[state][0]:
                        here[state] = total, (*words, (start, end, word)) if word else words
        return tuple(map(FoundWord._make, self._cheapest(list(paths[-1].items()), 0)[1]))

    def _cheapest(self, paths: list[tuple[int, _Path]], state: int) -> _Path:
        costs = self._costs_into[state]
        least, best = inf, paths[0][1][1]
        for last, (cost, words) in paths:
            cost += costs[last]
            if cost < least or (cost == least and words < best):
                least, best = cost, words
        return least, best


@cache
def _against(written: str) -> tuple[float, float]:
    """What it costs a word, and a particle, to be written so.

    A word seldom opens inside a kanji or runs from kana into one, and a particle is seldom a kanji.
    """
    cost = (written[0] == IN_KANJI) * 2 + (written[0] == IN_KANA and OPENS_KANJI in written) / 2
    return _AGAINST_KANJI * cost, _AGAINST_KANJI * (cost + (written != IN_KANA * len(written)))


def script_of(reading: Reading) -> str:
    text, starts = reading.text, reading.starts
    return "".join(
        IN_KANA if not _KANJI.match(text, start) else IN_KANJI if start == before else OPENS_KANJI
        for before, start in zip((-1, *starts), starts, strict=False)
    )
