"""The words of a haiku as they are pronounced, and the form in which they are stored."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from honka.text import morae
from honka.text.reading import Reading, Word
from honka.text.script.kana import KANJI
from honka.text.script.normalise import normalise

NO_SPACE = "\u200b"
"""It stands in for a space that ends no line, and keeps every offset."""

_PLAIN = re.compile(f"[ぁ-ゖァ-ヺー{KANJI}]*")
_FIELD, _WORD = "\x1f", "\x1e"
_UNSTORABLE = dict.fromkeys(map(ord, (_FIELD, _WORD, "\0")), " ")


class SpokenWord(NamedTuple):
    """One word of a haiku."""

    text: str
    """As typed."""
    chars: str
    """In hiragana and modern kanji, with repeat marks written out."""
    kana: str
    """In modern hiragana."""
    lemma: str
    pos: str
    known: bool
    morae: int
    style: str = ""
    """classical or modern, if only one of those has it."""
    others: tuple[str, ...] = ()
    """Its other likely readings that have more or fewer morae."""


class Spoken(NamedTuple):
    words: tuple[SpokenWord, ...]
    line_ends: tuple[int, ...]
    """The mora at which the reader ended each line."""

    @classmethod
    def of(cls, reading: Reading) -> "Spoken":
        words = [word for word in reading.words if word.kana]
        if not any(word.surface for word in words):
            return cls((), ())
        if _PLAIN.fullmatch(reading.text):
            spoken = tuple([_spoken(word, None) for word in words])
        else:
            spoken = tuple(map(_spoken, words, _chars_of(reading, words)))
        ends = {_mora_at(words, spoken, end) for end in reading.line_ends}
        return cls(spoken, tuple(sorted(ends - {0})))

    def packed(self) -> str:
        """Without `style` and `others`, which only a check shows."""
        return _WORD.join([" ".join(map(str, self.line_ends)), *map(_packed, self.words)])

    @classmethod
    def unpacked(cls, packed: str) -> "Spoken":
        line_ends, *words = packed.split(_WORD)
        return cls(tuple(map(_unpacked, words)), tuple(map(int, line_ends.split())))


@lru_cache(maxsize=1 << 16)
def _packed(word: SpokenWord) -> str:
    return _FIELD.join([word.text.translate(_UNSTORABLE), *word[1:5], "" if word.known else "?"])


@lru_cache(maxsize=1 << 16)
def _unpacked(packed: str) -> SpokenWord:
    text, chars, kana, lemma, pos, unknown = packed.split(_FIELD)
    return SpokenWord(text, chars, kana, lemma, pos, not unknown, morae.count(kana))


@lru_cache(maxsize=1 << 16)
def _spoken(word: Word, chars: str | None) -> SpokenWord:
    kana, text = morae.pronounce(word), word.surface.replace(NO_SPACE, "")
    chars = normalise(text).chars if chars is None else chars
    return SpokenWord(
        text, chars, kana, word.lemma, word.pos, word.known, morae.count(kana), word.style, word.others
    )


def _chars_of(reading: Reading, words: list[Word]) -> list[str]:
    """Repeat marks and markup reach beyond a word, so the whole text is normalised and then shared out."""
    offsets = accumulate((len(word.kana) for word in words), initial=0)
    # A word may be read though nothing spells it, as the の of 梅花 is.
    written = [
        (reading.starts[at], index)
        for index, (at, word) in enumerate(zip(offsets, words, strict=False))
        if word.surface
    ]
    script, starts, chars = normalise(reading.text), [start for start, _ in written], [""] * len(words)
    for char, start in zip(script.chars, script.starts, strict=True):
        chars[written[max(bisect_right(starts, start) - 1, 0)][1]] += char
    return chars


def _mora_at(words: list[Word], spoken: tuple[SpokenWord, ...], offset: int) -> int:
    """The morae in the first `offset` kana of a reading."""
    total = 0
    for word, said in zip(words, spoken, strict=True):
        if offset < len(word.kana):
            return total + min(morae.count(word.kana[:offset]), said.morae)
        total, offset = total + said.morae, offset - len(word.kana)
    return total
