"""Cuts a text into the lines, marked stretches and ruby that a page sets."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from rapidfuzz.distance import Levenshtein

from honka.text.reading import Reading, Span
from honka.text.script.kana import KANJI, UNKNOWN

_COLOURS = 6
_TAKES_RUBY = re.compile(f"[{KANJI}々〆]")


class RubyText(NamedTuple):
    text: str
    ruby: str = ""


class Stretch(NamedTuple):
    pieces: list[RubyText]
    mark: int | None
    """The mark of the span that it lies in."""
    closes: bool
    """Whether that mark ends here."""


def typeset(
    reading: Reading,
    spans: Sequence[Span] = (),
    marks: Sequence[int] | None = None,
    *,
    ruby: bool = False,
    lined: bool = True,
) -> list[list[Stretch]]:
    """The stretches of each line.

    A span's mark is its place in `spans` unless `marks` gives another. Of two that overlap, the first wins.
    """
    text = reading.text
    mark_at: list[int | None] = [None] * len(text)
    for mark, (start, end) in reversed(list(zip(marks or range(len(spans)), spans, strict=True))):
        mark_at[start:end] = [mark] * len(text[start:end])
    last_of = {mark: place for place, mark in enumerate(mark_at)}
    breaks = {reading.starts[end] for end in reading.line_ends[:-1] if lined and end < len(reading.starts)}
    rubies = {start: (end, kana) for start, end, kana in _rubies(reading)} if ruby else {}
    cuts = sorted({len(text), *breaks, *rubies, *(edge for span in spans for edge in span)})

    lines: list[list[Stretch]] = [[]]
    start = 0
    while start < len(text):
        end, kana = rubies.get(start) or (cuts[bisect(cuts, start)], "")
        if lines[-1] and not breaks.isdisjoint(range(start, end)):
            lines.append([])
        line, within = lines[-1], mark_at[start]
        pieces = line.pop().pieces if line and line[-1].mark == within else []
        piece = RubyText(text[start:end], kana)
        if pieces and bool(pieces[-1].ruby) == bool(kana):
            # Neighbouring kanji share one ruby, since a word's reading may not divide between them.
            before = pieces.pop()
            piece = RubyText(before.text + piece.text, before.ruby + kana)
        line.append(Stretch([*pieces, piece], within, start <= last_of[within] < end))
        start = end
    return lines


def as_html(line: Iterable[Stretch], numbered: bool) -> Markup:
    """A mark gives its stretches a colour, and its last one a number. A macro takes five times as long."""
    html = []
    for pieces, mark, closes in line:
        words = "".join(
            [
                f"<ruby>{escape(text)}<rt>{escape(ruby)}</rt></ruby>" if ruby else escape(text)
                for text, ruby in pieces
            ]
        )
        if mark is not None:
            number = f' data-n="{mark + 1}"' if closes and numbered else ""
            words = f'<span class="c{mark % _COLOURS}"{number}><mark>{words}</mark></span>'
        html.append(words)
    return Markup("".join(html))


def differences(reading: Reading, other: Reading) -> list[Span]:
    """The parts of a text that are read otherwise in another. Spelling and voicing do not count."""
    edits = Levenshtein.opcodes(reading.key, other.key)
    return [reading.text_span(e.src_start, e.src_end) for e in edits if e.tag in ("replace", "delete")]


def _rubies(reading: Reading) -> Iterator[tuple[int, int, str]]:
    for (start, end), places in groupby(range(len(reading.kana)), lambda i: reading.text_span(i, i + 1)):
        kana = "".join(reading.kana[place] for place in places)
        if _TAKES_RUBY.search(reading.text, start, end) and UNKNOWN not in kana:
            yield start, end, kana
