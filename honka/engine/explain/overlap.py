"""The runs and words that two windows share, trimmed to what a reader would underline."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.vocabulary import Kind, Vocabulary
from honka.engine.index.window import RARITY_SCALE, RUN_LENGTHS, SHORTEST_RUN, Column, Windows
from honka.engine.rank.matching import Matches, Side, WindowPairs
from honka.text.reading import Span

_SHORTEST_PHRASE = 4
_EMPTY_WORD_POEMS = 500
_SHORTEST_PARTICLE_RUN = 5
_PARTICLES = set(codes.encode("のおにはもとかやへてそしすぬむりるき").tolist())


class Overlap(NamedTuple):
    """Spans are in kana, from the start of each window."""

    here: Span
    there: Span
    is_phrase: bool
    poems: int


class WordPositions(NamedTuple):
    """Where a window's content words and lines lie."""

    kana: list[int]
    words: list[Span]
    lemmas: list[int]
    line_starts: set[int]

    def word_around(self, place: int) -> int | None:
        """The word that a cut at this place would split."""
        return next((slot for slot, (start, end) in enumerate(self.words) if start < place < end), None)

    def opens(self, place: int) -> bool:
        return place in self.line_starts or any(start == place for start, _ in self.words)


def overlaps(left: Windows, right: Windows, vocabulary: Vocabulary) -> Iterator[list[Overlap]]:
    """For each row of the two, what they share: phrases first, and rarer before commoner."""
    rows = np.arange(len(left))
    pairs = WindowPairs(Side(left, rows), Side(right, rows), vocabulary)
    runs = _by_pair(len(rows), *pairs.runs[:4])
    words, parts = (
        _by_pair(len(rows), *_notable(found, vocabulary.arrays[counts], vocabulary))
        for found, counts in ((pairs.words, "word_count"), (pairs.parts, "word_part_count"))
    )
    for row, here, there in zip(rows, _word_positions(left), _word_positions(right), strict=True):
        phrases = []
        for start, other_start, length in runs[row]:
            if spans := _trimmed(here, there, start, other_start - start, start + length):
                column = min(min(end - begin for begin, end in spans), RUN_LENGTHS[-1]) - SHORTEST_RUN
                rarity = right["rarity"][row, spans[1][0] :, column][
                    : max(length - RUN_LENGTHS[-1], 0) + 1
                ].max()
                poems = max(round(vocabulary.poems / np.exp(rarity / RARITY_SCALE)), 2)
                phrases.append(Overlap(*spans, True, poems))
        single = [Overlap(here.words[a], there.words[b], False, max(n, 2)) for a, b, n in words[row]]
        for a, b, poems in parts[row]:
            narrowed = _common_end(here, there, here.words[a], there.words[b])
            if narrowed or poems < _EMPTY_WORD_POEMS:
                single.append(Overlap(*(narrowed or (here.words[a], there.words[b])), False, max(poems, 2)))
        yield [
            *sorted(phrases, key=lambda found: found.here[0] - found.here[1]),
            *sorted(single, key=lambda found: found.poems),
        ]


def _notable(found: Matches, counts: Column, vocabulary: Vocabulary) -> list[Column]:
    """The pair, slots and count of each shared word, leaving out very common words that are not nouns."""
    kept = (vocabulary.arrays["word_kind"][found.word] == Kind.NOUN) | (
        counts[found.word] < _EMPTY_WORD_POEMS
    )
    return [
        column[kept] for column in (found.pair, found.borrower_slot, found.source_slot, counts[found.word])
    ]


def _by_pair(count: int, pair: Column, *columns: Column) -> list[list[tuple[int, ...]]]:
    rows: list[list[tuple[int, ...]]] = [[] for _ in range(count)]
    for row, values in zip(
        pair.tolist(), zip(*(column.tolist() for column in columns), strict=True), strict=True
    ):
        rows[row].append(values)
    return rows


def _word_positions(windows: Windows) -> Iterator[WordPositions]:
    fields = (windows[field].tolist() for field in ("kana", "word_start", "word_end", "word", "line_end"))
    for kana, starts, ends, lemmas, line_ends in zip(*fields, strict=True):
        yield WordPositions(
            kana, [span for span in zip(starts, ends, strict=True) if span[1]], lemmas, {0, *line_ends}
        )


def _common_end(
    here: WordPositions, there: WordPositions, mine: Span, theirs: Span
) -> tuple[Span, Span] | None:
    """The part that opens or closes two compounds, such as 秋 in 秋風 and 秋霧."""
    for length in range(min(mine[1] - mine[0], theirs[1] - theirs[0]), 1, -1):
        # A single kana left over is an inflection, and not another word.
        if 1 not in (mine[1] - mine[0] - length, theirs[1] - theirs[0] - length):
            for a, b in product((mine[0], mine[1] - length), (theirs[0], theirs[1] - length)):
                if here.kana[a : a + length] == there.kana[b : b + length]:
                    return (a, a + length), (b, b + length)
    return None


def _trimmed(
    here: WordPositions, there: WordPositions, start: int, shift: int, end: int
) -> tuple[Span, Span] | None:
    """A run without the stray kana at its ends, if enough is left. `shift` leads to the other window."""
    first = next(
        (place for place in range(start, end) if here.opens(place) and there.opens(place + shift)), None
    )
    # Where the two are segmented differently, a long run still counts, from its start.
    start = first if first is not None and first - start <= SHORTEST_RUN else start
    ends = (end, end + shift)
    mine, theirs = here.word_around(end), there.word_around(end + shift)
    if mine is not None and theirs is not None and here.lemmas[mine] == there.lemmas[theirs]:
        ends = (here.words[mine][1], there.words[theirs][1])
    else:
        cuts = [here.words[mine][0]] if mine is not None else []
        cuts += [there.words[theirs][0] - shift] if theirs is not None else []
        after_word = any(word_end == end - 1 for _, word_end in here.words)
        stray = after_word and here.kana[end - 1] not in _PARTICLES and end not in here.line_starts
        if stray or (cuts and end - min(cuts) == 1):
            ends = (end - 1, end + shift - 1)
    length = min(ends[0], ends[1] - shift) - start
    if length < (_SHORTEST_PHRASE if start == first else _SHORTEST_PARTICLE_RUN):
        return None
    return (start, ends[0]), (start + shift, ends[1])
