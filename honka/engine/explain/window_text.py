"""A window as text: its kana key, lines and words, and the way back to the characters that spell them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from honka.engine.explain.words import Text, WordForm, Words
from honka.engine.index.codes import ALPHABET
from honka.engine.index.window import Windows
from honka.text.old_japanese import heian_line
from honka.text.reading import Reading, Span
from honka.text.script.kana import UNKNOWN
from honka.text.words.headwords import AUXILIARY, PARTICLE, SUFFIX

_LETTERS = dict(enumerate(UNKNOWN + ALPHABET))
_BOUND = frozenset((PARTICLE, AUXILIARY, SUFFIX))
_REPEAT_MARKS = "ゝゞヽヾ々〻〱〲〳〴／/～〜~"


class Word(NamedTuple):
    start: int
    end: int
    form: WordForm


def parts_of(key: str, marks: str) -> list[tuple[int, str]]:
    """The start and name of what each kanji of the standard spelling stands for: 秋 and 風 in 秋風."""
    return [(at, mark + key[at]) for at, mark in enumerate(marks) if mark > "~"]


class WindowText:
    """Positions count kana from the start of the window."""

    def __init__(
        self, reading: Reading, words: Words, kana: bytes, offset: int, line_ends: list[int], variant: bool
    ) -> None:
        self.reading = reading
        self.key = kana[: line_ends[-1]].decode().translate(_LETTERS)
        self.line_ends = line_ends
        self._lines = list(pairwise((0, *line_ends)))
        self._offset = offset
        self._variant_ends = line_ends[: len(reading.line_ends)] if variant else None
        self.words: list[Word] = []
        """Without particles and auxiliaries."""
        self.marks = ""
        self.cuts: set[int] = set()
        """Where a word, a part of one or a line starts or ends."""
        if variant:
            self._add_variant(words)
        else:
            self._add(words, offset, len(self.key))
        self.parts = parts_of(self.key, self.marks)
        self.opens = {0, *line_ends, *[each[0] for each in self.words], *[each[0] for each in self.parts]}
        """Where one of those starts, unless it is a particle or an auxiliary."""
        self.cuts |= self.opens
        self.puns: dict[Span, tuple[str, ...]] = {}
        """Those found so far."""

    def _add(self, words: Words, first: int, size: int) -> None:
        """Append the words and marks of `size` kana from `first` of the whole text."""
        start = len(self.marks)
        held = slice(bisect_right(words.ends, first), bisect_right(words.ends, first + size))
        ends = [end + start - first for end in words.ends[held]]
        found = zip([start, *ends], ends, words.forms[held], strict=False)
        self.words += [Word._make(word) for word in found if word[2].pos not in _BOUND]
        self.cuts.update(ends)
        self.marks += words.marks[first : first + size].ljust(size, "=")

    def _add_variant(self, words: Words) -> None:
        """What a variant changes has no stored words, so it may be cut anywhere."""
        lines = zip(self._lines, self.reading.line_spans, strict=False)
        for (start, end), (first, last) in lines:
            mine, usual = self.key[start:end], heian_line(self.reading.key[first:last])
            head = Prefix.similarity(mine, usual)
            tail = Postfix.similarity(mine[head:], usual[head:])
            self._add(words, first, head)
            self.cuts.update(range(start + head, end - tail))
            self.marks += "=" * (len(mine) - head - tail)
            self._add(words, last - tail, tail)

    def word_at(self, place: int) -> Word | None:
        for word in self.words:
            if word.start <= place < word.end:
                return word
        return None

    def part_end(self, start: int) -> int:
        """A part takes in its okurigana."""
        return len(self.marks) - len(self.marks[start + 1 :].lstrip("-~"))

    def words_in(self, span: Span) -> list[Word]:
        return [word for word in self.words if word.start < span[1] and word.end > span[0]]

    def lines_in(self, span: Span) -> list[Span]:
        """The whole lines."""
        return [line for line in self._lines if span[0] <= line[0] < line[1] <= span[1]]

    def kana_span(self, span: Span) -> Span:
        """The same span in the reading of the whole text."""
        if self._variant_ends is None:
            return self._offset + span[0], self._offset + span[1]
        ends = self._variant_ends
        return self._place(span[0], ends, closing=False), self._place(span[1] - 1, ends, closing=True) + 1

    def _place(self, kana: int, ends: list[int], closing: bool) -> int:
        """A variant's line may be longer or shorter than the one that it replaces."""
        line = min(bisect_right(ends, kana), len(ends) - 1)
        start, end = self.reading.line_spans[line]
        if closing and kana + 1 == ends[line]:
            return end - 1
        return min(start + kana - [0, *ends][line], end - 1)

    def line_of(self, start: int, end: int) -> int:
        """Of a span in the reading of the whole text."""
        return bisect_right(self.reading.line_ends, (start + end - 1) // 2) + 1


def window_texts(texts: Sequence[Text], words: Sequence[Words], windows: Windows) -> Iterator[WindowText]:
    """A search pairs one window of its query with every result, so each is made once."""
    made: dict[tuple[int, bytes, int], WindowText] = {}
    fields = (windows[field].tolist() for field in ("offset", "line_end", "variant"))
    for text, own, kana, offset, *rest in zip(
        texts, words, map(bytes, windows["kana"]), *fields, strict=True
    ):
        if (key := (id(text.reading), kana, offset)) not in made:
            made[key] = WindowText(text.reading, own, kana, offset, *rest)
        yield made[key]


def with_repeat_marks(reading: Reading, start: int, end: int) -> Span:
    """The characters of these kana. A repeat mark stays with what it repeats: にゝほひ, not ゝほひ."""
    text, starts = reading.text, reading.starts
    while start and text[starts[start]] in _REPEAT_MARKS:
        start = max(start - starts[start : start + 8].count(starts[start]), 0)
    while end < len(starts) and text[starts[end]] in _REPEAT_MARKS:
        end += 1
    return reading.text_span(start, end)
