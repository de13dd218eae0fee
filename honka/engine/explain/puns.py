"""Pivot words (kakekotoba) for which a poem supports two senses."""

import re
from functools import cache, lru_cache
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
        starts = sorted(text.opens.intersection(range(*span)))
        found = [pun for start in starts if (pun := _pun_at(text, start, span[1]))]
        text.puns[span] = tuple(dict.fromkeys(found))
    return text.puns[span]


def _pun_at(text: WindowText, start: int, last: int) -> str | None:
    word, found = text.word_at(start), []
    for pattern, senses in _pivots_of(text.key[start], word.form.lemma) if word else ():
        match = pattern.match(text.key, start)
        if not word or not match or match.end() > last + 1:
            continue
        if match.end() in text.cuts or text.marks[match.end()] == "~":
            kanji = set("".join([other.form.lemma for other in text.words if other is not word]))
            context = _Context(text.key[:start], text.key[match.end() :], kanji)
            held = [each.sense for each in senses if _support(each, word, context) >= _ENOUGH]
            if len(held) > 1:
                found.append((match.end(), "/".join(held)))
    return max(found)[1] if found else None


def _is_sense(lemma: str, sense: PunSense) -> bool:
    return any(map(lemma.__contains__, sense.lemmas))


def _support(sense: PunSense, word: Word, context: _Context) -> int:
    support = (1 + word.form.certain) * _is_sense(word.form.lemma, sense)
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


@lru_cache(maxsize=50_000)
def _pivots_of(first: str, lemma: str) -> list[_Pivot]:
    """Those that start with this kana and have this word as a sense. Only their patterns are compiled."""
    return [
        _Pivot(_pattern(kana), senses)
        for kana, senses in _senses().get(first, {}).items()
        if any(_is_sense(lemma, sense) for sense in senses)
    ]


@cache
def _senses() -> dict[str, dict[str, list[PunSense]]]:
    """By the first kana of their pattern, and then by the pattern."""
    senses: dict[str, dict[str, list[PunSense]]] = {}
    for sense in kakekotoba():
        senses.setdefault(key_of(sense.pattern[0]), {}).setdefault(sense.pattern, []).append(sense)
    return senses
