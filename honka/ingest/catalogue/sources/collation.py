"""Laying tagged words over another manuscript's text of the same poem.

The words bring readings and lemmas. The text wins wherever the two differ, which mends a pun that was
analysed twice or a word that was left out.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from honka.text.reading import Word
from honka.text.script.kana import UNKNOWN, is_kana, key_of
from honka.text.script.normalise import fold

# Scribes wrote をく for おく and ゆへ for ゆゑ.
_CONFUSED = str.maketrans("はひふへほ", "わいうえお")
_REPEATS = {"ゝ": (1,), "ゞ": (1,), "〳": (1,), "〵": (1, 2, 3), "々": (1, 2, 3, 4)}
"""How many kana each repeat mark may stand for."""
_LONGEST_SPELLING = 9
_OFTEN_UNWRITTEN = ("の", "が", "む")
_KANA_REPEATED = re.compile("([ぁ-ゖ])ゝ")
_ONE_KANJI = re.compile(r"([ぁ-ゖ]*)([^ぁ-ゖ])([ぁ-ゖ]*)")

# What each step costs. An attested spelling is free.
_KNOWN_READINGS = 0.3
_OWN_KANJI = 0.6
_UNWRITTEN = 0.9
_DROPPED = 1.2
_ONE_KANA_OFF = 1.5
_OTHER_READINGS = 1.6
_ADDED = 1.7
_UNREADABLE = 9.0


class AlignedWord(NamedTuple):
    """A word as the text has it, and the tagged word that it came from. Either may be missing."""

    word: Word | None
    tagged: Word | None


class Spellings:
    """How a tagged corpus writes its words."""

    def __init__(self, words: Iterable[Word]) -> None:
        self.attested: set[tuple[str, str]] = set()
        self.usual: dict[str, Word] = {}
        self._sounds: defaultdict[str, set[str]] = defaultdict(set)
        for word, _ in Counter(words).most_common():
            spelling = _folded(_KANA_REPEATED.sub(r"\1\1", word.surface))
            self.attested.add((spelling, word.kana))
            self.usual.setdefault(spelling, word)
            if parts := _ONE_KANJI.fullmatch(spelling):
                self._sounds[parts[2]].add(_sound(word.kana[len(parts[1]) : len(word.kana) - len(parts[3])]))

    def can_sound(self, spelling: str, sound: str) -> bool:
        """Whether readings that its kanji have elsewhere add up to this sound."""
        if not spelling:
            return not sound
        char, rest = spelling[0], spelling[1:]
        if char in _REPEATS:
            heads = {sound[:length] for length in _REPEATS[char]}
        else:
            heads = {_sound(char)} if is_kana(char) else self._sounds[char]
        return any(
            sound.startswith(head) and self.can_sound(rest, sound[len(head) :]) for head in heads if head
        )


def collate(words: Sequence[Word], text: str, spellings: Spellings) -> list[AlignedWord]:
    """The cheapest way to spell all of `text` with `words`, by Dijkstra's algorithm."""
    reached: dict[tuple[int, int], tuple[tuple[int, int], AlignedWord]] = {}
    start, goal = (0, 0), (len(words), len(text))
    queue = [(0.0, 0, 0, start, start, AlignedWord(None, None))]
    pushed = 0
    while goal not in reached:
        cost, _, _, state, previous, step = heapq.heappop(queue)
        if state in reached:
            continue
        reached[state] = previous, step
        index, at = state
        for extra, move in _moves(words[index] if index < len(words) else None, text, at, spellings):
            following = index + bool(move.tagged), at + len(move.word.surface if move.word else "")
            pushed += 1
            heapq.heappush(queue, (cost + extra, -sum(following), pushed, following, state, move))
    steps = []
    while goal != start:
        goal, step = reached[goal]
        steps.append(step)
    return steps[::-1]


def _moves(
    word: Word | None, text: str, at: int, spellings: Spellings
) -> Iterator[tuple[float, AlignedWord]]:
    if word:
        yield _DROPPED, AlignedWord(None, word)
        if (
            at
            and word.kana in _OFTEN_UNWRITTEN
            and not is_kana(text[at - 1])
            and text[at - 1] not in _REPEATS
        ):
            yield _UNWRITTEN, AlignedWord(replace(word, surface=""), word)
    spelt_out = _KANA_REPEATED.sub(r"\1\1", text)
    for end in range(at + 1, min(at + _LONGEST_SPELLING, len(text)) + 1):
        surface = text[at:end]
        spelling = _folded(spelt_out[at:end])
        if word and len(spelling) <= len(word.kana) + 1 and (fit := _fit(word, spelling, spellings)):
            yield fit[0], AlignedWord(Word(surface, fit[1], word.lemma, word.pos), word)
        if usual := spellings.usual.get(spelling):
            yield _ADDED, AlignedWord(Word(surface, usual.kana, usual.lemma, usual.pos), None)
        elif end == at + 1:
            yield _UNREADABLE, AlignedWord(Word(surface, spelling if is_kana(spelling) else UNKNOWN), None)


def _fit(word: Word, spelling: str, spellings: Spellings) -> tuple[float, str] | None:
    """What it costs to take `spelling` for the word, and how it is then read."""
    if (spelling, word.kana) in spellings.attested:
        return 0.0, word.kana
    sound = _sound(word.kana)
    if spellings.can_sound(spelling, sound):
        return (0.0 if is_kana(spelling) else _KNOWN_READINGS), word.kana
    if is_kana(spelling):
        if len(spelling) != len(sound):
            return None
        same = [a == b for a, b in zip(_sound(spelling), sound, strict=True)]
        kana = "".join(word.kana[at] if agrees else spelling[at] for at, agrees in enumerate(same))
        return (_ONE_KANA_OFF, kana) if 1 == same.count(False) < len(same) else None
    fits = bool(_pattern(spelling).fullmatch(sound))
    if fits and _kanji(spelling) == _kanji(_folded(word.lemma)):
        return _OWN_KANJI, word.kana
    if is_kana(spelling[-1] + word.lemma[-1]) and spellings.can_sound(spelling[:-1], sound[:-1]):
        return _ONE_KANA_OFF, word.kana[:-1] + spelling[-1]
    if fits and spelling not in spellings.usual and len(sound) >= len(spelling) + len(_kanji(spelling)) // 2:
        return _OTHER_READINGS, word.kana
    return None


@cache
def _pattern(spelling: str) -> re.Pattern[str]:
    return re.compile("".join(_sound(char) if is_kana(char) else ".{1,4}" for char in spelling))


def _kanji(spelling: str) -> str:
    return "".join(char for char in spelling if not is_kana(char))


@cache
def _sound(kana: str) -> str:
    return key_of(kana).translate(_CONFUSED)


def _folded(surface: str) -> str:
    return "".join(char if char in _REPEATS else fold(char) for char in surface)
