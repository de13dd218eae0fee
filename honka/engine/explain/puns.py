"""Pivot words (kakekotoba) for which a poem supports two senses."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from honka.engine.explain.window_text import WindowText, Word
from honka.text.reading import Span
from honka.text.script.kana import key_of
from honka.text.word_lists import PunSense, kakekotoba

_ENOUGH = 2
"""Support for a sense: a cue gives 2, a weak cue 1, and being the word itself 2, or 1 if that is a guess."""


class _Pivot(NamedTuple):
    pattern: re.Pattern[str]
    senses: list[PunSense]


class _Context(NamedTuple):
    before: str
    after: str
    kanji: set[str]
    """Of the lemmas of the other words."""


def puns_in(text: WindowText, span: Span) -> tuple[str, ...]:
    """Each pun that starts in the span, as its senses: 松/待つ. The longest at each place counts."""
    if span not in text.puns:
        found = [list(_puns_at(text, start, span[1])) for start in range(*span) if start in text.opens]
        text.puns[span] = tuple(dict.fromkeys(max(puns)[1] for puns in found if puns))
    return text.puns[span]


def _puns_at(text: WindowText, start: int, last: int) -> Iterator[tuple[int, str]]:
    for pattern, senses in _pivots(text.key[start]):
        match = pattern.match(text.key, start)
        if not match or match.end() > last + 1 or not (word := text.word_at(start)):
            continue
        is_whole = match.end() in text.cuts or text.marks[match.end()] == "~"
        if is_whole and any(_is_sense(word, sense) for sense in senses):
            kanji = set("".join([other.form.lemma for other in text.words if other is not word]))
            context = _Context(text.key[:start], text.key[match.end() :], kanji)
            held = [each.sense for each in senses if _support(each, word, context) >= _ENOUGH]
            if len(held) > 1:
                yield match.end(), "/".join(held)


def _is_sense(word: Word, sense: PunSense) -> bool:
    return any(lemma in word.form.lemma for lemma in sense.lemmas)


def _support(sense: PunSense, word: Word, context: _Context) -> int:
    support = (1 + word.form.certain) * _is_sense(word, sense)
    before, after, kanji = context
    for cue in sense.cues:
        kind, rest = cue[0], cue[1:]
        if kind == "!":
            return _ENOUGH * (not kanji.isdisjoint(rest))
        if kind == "?":
            support += len(kanji.intersection(rest))
        elif kind == "<":
            support += _ENOUGH * bool(_pattern(f"(?:{rest})$").search(before))
        elif kind == ">":
            support += _ENOUGH * bool(_pattern(rest).match(after))
        elif kind == "~":
            support += _ENOUGH * bool(_pattern(rest).search(f"{before} {after}"))
        else:
            support += _ENOUGH * (cue == "*" or not kanji.isdisjoint(cue))
    return support


@cache
def _pattern(kana: str) -> re.Pattern[str]:
    return re.compile(key_of(kana))


@cache
def _pivots(first: str) -> list[_Pivot]:
    """Those that start with this kana. A search compiles only the few patterns that it needs."""
    return [_Pivot(_pattern(kana), senses) for kana, senses in _senses().items() if key_of(kana[0]) == first]


@cache
def _senses() -> dict[str, list[PunSense]]:
    senses: dict[str, list[PunSense]] = {}
    for sense in kakekotoba():
        senses.setdefault(sense.pattern, []).append(sense)
    return senses
