"""A text with its reading, and the map from each kana back to the characters as typed."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from honka.text.script.kana import katakana, key_of, unvoiced

Form = Literal["waka", "haiku", "prose"]
Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Word:
    """One word, as a corpus gives it or as the reader found it."""

    surface: str
    kana: str
    lemma: str = ""
    pos: str = ""
    known: bool = True
    """False if neither a corpus nor the dictionary holds it."""
    guessed: bool = False
    """True if the reader chose the reading. The lexicon learns only from the others."""
    modern: str = ""
    """Its modern spelling, where rule cannot derive that. `morae.pronounce` gives it for any word."""
    inferred: bool = False
    """True if the reader, not a source, found where it ends and tagged it."""
    style: str = ""
    """In a haiku, classical or modern if its grammar or spelling is only one of those."""
    others: tuple[str, ...] = ()
    """In a haiku, its other likely readings that have more or fewer morae, in modern kana."""
    lemma_kana: str = ""
    """The reading of `lemma`, if a source names the word beyond doubt."""


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """Exactly as typed or stored."""
    kana: str
    """Historical hiragana, voiced, with nothing else in it but `UNKNOWN`."""
    starts: tuple[int, ...]
    """For each kana, where the characters that spell it start in `text`."""
    ends: tuple[int, ...]
    line_ends: tuple[int, ...]
    """Where each line, or each clause of prose, ends in `kana`. The last is its length."""
    words: tuple[Word, ...] = ()
    """Their kana add up to `kana`. A reading that comes from the database has none."""

    @property
    def key(self) -> str:
        return key_of(self.kana)

    @property
    def voiced(self) -> str:
        """The text with the voicing marks of its reading: 袖ひちてむすびし水の. In SQL, `voiced_text`."""
        chars = list(self.text)
        for kana, start, end in zip(self.kana, self.starts, self.ends, strict=True):
            if end == start + 1 and chars[start] != kana:
                chars[start] = _voiced_as(kana, chars[start])
        return "".join(chars)

    @property
    def line_spans(self) -> list[Span]:
        return list(pairwise((0, *self.line_ends)))

    @property
    def lines(self) -> list[str]:
        return [self.kana[start:end] for start, end in self.line_spans]

    def part(self, start: int, end: int) -> "Reading":
        """The reading of `text[start:end]`, without its words."""
        first, last = bisect_left(self.starts, start), bisect_left(self.starts, end)
        starts, ends = (
            tuple(min(at, end) - start for at in each[first:last]) for each in (self.starts, self.ends)
        )
        line_ends = (*(at - first for at in self.line_ends if first < at < last), last - first)
        return Reading(self.text[start:end], self.kana[first:last], starts, ends, line_ends)

    def text_span(self, start: int, end: int) -> Span:
        """The characters of `text` that spell `kana[start:end]`."""
        return self.starts[start], self.ends[end - 1]

    def spelling(self, start: int, end: int) -> str:
        return self.text[slice(*self.text_span(start, end))]


@lru_cache(maxsize=8192)
def _voiced_as(kana: str, char: str) -> str:
    bare, mark = unvoiced(kana), unicodedata.normalize("NFD", kana)[1:]
    takes_mark = mark and char in (bare, katakana(bare), "ゝ", "ヽ")
    return unicodedata.normalize("NFC", char + mark) if takes_mark else char
