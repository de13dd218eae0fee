"""Says why two poems were paired, in terms of their own text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from honka.engine.explain.overlap import Overlap, overlaps
from honka.engine.explain.teika import old_poet_rulings, teika_rules
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Windows
from honka.engine.results import Evidence, Shared
from honka.ingest.copies.likeness import OLD_JAPANESE_ENDS, is_possible_variant, is_rereading
from honka.schema.poem import Poem
from honka.text.old_japanese import heian_key, heian_line
from honka.text.reading import Reading, Span
from honka.text.script.kana import key_of
from honka.text.word_lists import kakekotoba, utamakura

# A line that this many of the reference poems have counts as stock.
_STOCK_POEMS = 25
_LINE_KANA = 5
_SHORTEST_PLACE = 3
_FIRST_KANJI = "㐀"


class Text(NamedTuple):
    reading: Reading
    poem: Poem | None = None
    is_verse: bool = False
    """Needed only for a text that is not stored."""


class _WindowInReading:
    """Maps positions in a window to positions in the reading that it was cut from."""

    def __init__(self, reading: Reading, offset: int, line_ends: list[int], variant: bool) -> None:
        self.reading = reading
        self.key = heian_key(reading.key, reading.line_ends)
        self._offset = offset
        self._variant_ends = line_ends[: len(reading.line_ends)] if variant else None

    def kana_span(self, span: Span) -> Span:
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

    def line_of(self, span: Span) -> int:
        return bisect_right(self.reading.line_ends, (span[0] + span[1] - 1) // 2) + 1

    def whole_lines(self, span: Span) -> list[str]:
        ends = self.reading.line_ends
        cuts = [cut for cut in (0, *ends) if span[0] <= cut <= span[1]]
        return [self.key[start:end] for start, end in pairwise(cuts)]


def explain(
    queries: Sequence[Text],
    found: Sequence[Text],
    query_windows: Windows,
    found_windows: Windows,
    reverse: bool = False,
) -> Iterator[Evidence]:
    """Evidence for each row of four parallel sequences. With `reverse`, the query is the older poem."""
    later, older = (found_windows, query_windows) if reverse else (query_windows, found_windows)
    columns = zip(
        queries,
        found,
        _in_readings(queries, query_windows),
        _in_readings(found, found_windows),
        zip(query_windows["year"].tolist(), found_windows["year"].tolist(), strict=True),
        old_poet_rulings(later, older),
        (query_windows["variant"] | found_windows["variant"]).tolist(),
        overlaps(query_windows, found_windows, shipped_vocabulary()),
        strict=True,
    )
    for query, other, here, there, years, old_poet, variant, candidates in columns:
        shared = sorted(_distinct(candidates, here, there), key=lambda item: item.query)
        borrower, source = (other, query) if reverse else (query, other)
        taken = sum(len(item.kana) for item in shared)
        # Teika's rules are for waka.
        is_verse = borrower.is_verse or (borrower.poem and borrower.poem.form == "haiku")
        yield Evidence(
            tuple(shared),
            None if is_verse else teika_rules(borrower.poem, source.poem, old_poet, taken),
            variant,
            _may_be_one(query.reading.key, other.reading.key, years),
        )


def _may_be_one(key: str, other_key: str, years: tuple[int, int]) -> bool:
    old = [0 < year < OLD_JAPANESE_ENDS for year in years]
    reread = old[0] != old[1] and is_rereading(*((key, other_key) if old[0] else (other_key, key)))
    return reread or is_possible_variant(key, other_key)


def _in_readings(texts: Sequence[Text], windows: Windows) -> Iterator[_WindowInReading]:
    fields = (windows[field].tolist() for field in ("offset", "line_end", "variant"))
    return map(_WindowInReading, (text.reading for text in texts), *fields)


def _distinct(candidates: list[Overlap], here: _WindowInReading, there: _WindowInReading) -> list[Shared]:
    """The overlaps that share no character, in either text, with an earlier one."""
    kept: list[Shared] = []
    taken_here: set[int] = set()
    taken_there: set[int] = set()
    for overlap in candidates:
        mine, theirs = here.kana_span(overlap.here), there.kana_span(overlap.there)
        query, source = here.reading.text_span(*mine), there.reading.text_span(*theirs)
        if taken_here.isdisjoint(range(*query)) and taken_there.isdisjoint(range(*source)):
            taken_here.update(range(*query))
            taken_there.update(range(*source))
            if query[0] < query[1] and source[0] < source[1]:
                kept.append(_described(overlap, here, there, mine, theirs))
    return kept


def _described(
    overlap: Overlap, here: _WindowInReading, there: _WindowInReading, mine: Span, theirs: Span
) -> Shared:
    kana = here.reading.kana[slice(*mine)]
    key, other_key = here.key[slice(*mine)], there.key[slice(*theirs)]
    lines = [line for line in here.whole_lines(mine) if line in other_key]
    epithet = sum(len(line) for line in lines if line in shipped_vocabulary().stock)
    stock = bool(epithet) and len(key) - epithet < _LINE_KANA - 1
    return Shared(
        query=here.reading.text_span(*mine),
        source=there.reading.text_span(*theirs),
        kana=kana,
        kind="phrase" if overlap.is_phrase else "word",
        poems=overlap.poems,
        query_line=here.line_of(mine),
        source_line=there.line_of(theirs),
        moved=bool(lines) and here.line_of(mine) != there.line_of(theirs),
        stock=stock or (overlap.is_phrase and len(key) >= _LINE_KANA and overlap.poems >= _STOCK_POEMS),
        places=_places(key, other_key),
        puns=_puns(here.reading, there.reading, mine, theirs, key, other_key),
    )


@lru_cache(maxsize=100_000)
def _places(key: str, other_key: str) -> tuple[str, ...]:
    """The place names that both spans hold as words."""
    tokens = shipped_vocabulary().segmenter.content_words(key)
    spans = {
        key[start:end] for start, _, _ in tokens for _, end, _ in tokens if end - start >= _SHORTEST_PLACE
    }
    named = sorted(span for span in spans if span in _tables()[0] and span in other_key)
    return tuple(_tables()[0][name] for name in named if sum(name in other for other in named) == 1)


def _puns(
    here: Reading, there: Reading, mine: Span, theirs: Span, key: str, other_key: str
) -> tuple[str, ...]:
    """The conventional pivot words in both spans, unless both poems fix one sense with the same kanji."""
    puns = []
    for start, end, _ in shipped_vocabulary().segmenter.content_words(key):
        word = key[start:end]
        if len(word) > 1 and word in _tables()[1] and word in other_key:
            written = here.text[here.starts[mine[0] + start]]
            other = there.text[there.starts[theirs[0] + other_key.index(word)]]
            if written != other or written < _FIRST_KANJI:
                puns.append(_tables()[1][word])
    return tuple(dict.fromkeys(puns))


@cache
def _tables() -> tuple[dict[str, str], dict[str, str]]:
    places = {heian_line(key_of(place.kana)): place.spelling for place in utamakura()}
    return places, {key_of(pun.kana): "/".join(pun.senses) for pun in kakekotoba()}
