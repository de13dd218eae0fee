"""Windows: up to five lines in a record of fixed size, so that thousands of pairs are compared at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.encoders.default import default_encoder
from honka.engine.index import codes
from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES
from honka.engine.index.places import PLACE_FIELDS, PLACE_NAMES
from honka.engine.index.vocabulary import Vocabulary, rarity
from honka.text.old_japanese import heian_key

KANA = 40
LINES = 5
WORDS = 14
PARTS = 16
SHORTEST_RUN = 3
RUN_LENGTHS = range(SHORTEST_RUN, 8)
RARITY_SCALE = 25
VECTOR_SCALE = 127
VECTOR_LENGTH = 64
FAME = 16
_OVERLAP = 9

WINDOW = np.dtype(
    [
        ("kana", "u1", KANA),
        ("line", "u1", KANA),  # the line that each kana is in
        ("line_end", "u1", LINES),
        ("stock", "?", LINES),  # whether each line is a makurakotoba
        ("rarity", "u1", (KANA, len(RUN_LENGTHS))),  # of the run of each length from each kana
        ("bigram", "<u2", KANA),  # each distinct one once
        ("word", "<u2", WORDS),  # content words, in order
        ("word_start", "u1", WORDS),
        ("word_end", "u1", WORDS),
        ("part", "<u2", PARTS),  # the distinct simple words in those, rarest first
        ("part_word", "u1", PARTS),
        ("vector", "i1", (LINES, VECTOR_LENGTH)),
        ("offset", "<u4"),  # where it starts in the kana of the whole text
        ("whole_length", "<u4"),
        ("variant", "?"),
        # The rest is 0 for a text that is not stored.
        ("entry", "<i4"),
        ("work", "<i4"),  # the same for a poem and its copies
        ("year", "<i2"),  # when it is first found: the earliest date or corpus among its copies
        *DATE_FIELDS,  # when it was made, and by whom
        *PLACE_FIELDS,
        ("fame", "<f2", FAME),
    ]
)
OF_STORED_POEM = ["entry", "work", "year", *DATE_NAMES, *PLACE_NAMES, "fame"]
Windows = NDArray[Any]
Column = NDArray[Any]
"""One value for each window, or for each pair of windows."""


class KeyedText(NamedTuple):
    """A text as the engine sees it. Spelling is gone, so it cannot affect a result."""

    key: str
    line_ends: Sequence[int]
    variant: bool = False
    script: str = ""
    """For prose alone, which kana are written as kanji. It guides the segmenter."""


def make_windows(
    keyed_texts: Sequence[KeyedText], vocabulary: Vocabulary
) -> tuple[Windows, NDArray[np.intp]]:
    """The windows of these texts, and the index of the text that each comes from."""
    cuts = [(index, *cut) for index, text in enumerate(keyed_texts) for cut in _cuts(text)]
    windows = np.zeros(len(cuts), WINDOW)
    owners = np.array([index for index, _, _ in cuts], np.intp)
    if not cuts:
        return windows, owners
    texts = [lines + [""] * (LINES - len(lines)) for _, _, lines in cuts]
    windows["offset"] = [offset for _, offset, _ in cuts]
    windows["whole_length"] = np.array([len(text.key) for text in keyed_texts])[owners]
    windows["variant"] = np.array([text.variant for text in keyed_texts])[owners]
    _fill_kana(windows, texts, vocabulary)
    _fill_lines(windows, texts, vocabulary)
    scripts = [keyed_texts[index].script[offset : offset + KANA] for index, offset, _ in cuts]
    _fill_words(windows, texts, scripts, vocabulary)
    return windows, owners


def _cuts(text: KeyedText) -> list[tuple[int, list[str]]]:
    """Overlapping groups of lines, each with its offset. A tanka gives one."""
    key = heian_key(text.key, text.line_ends)
    spans = list(pairwise((0, *text.line_ends)))
    if len(spans) > LINES or len(key) > KANA:
        spans = [piece for start, end in spans for piece in _pieces(start, end)]
    cuts = []
    first = 0
    while first < len(spans):
        taken = [span for span in spans[first : first + LINES] if span[1] - spans[first][0] <= KANA]
        cuts.append((taken[0][0], [key[start:end] for start, end in taken]))
        if first + len(taken) == len(spans):
            break
        # The next window repeats enough lines to hold any phrase that this one cuts short.
        first += max(
            [1, *(place for place, (start, _) in enumerate(taken) if taken[-1][1] - start >= _OVERLAP)]
        )
    return cuts


def _pieces(start: int, end: int) -> list[tuple[int, int]]:
    """A line, or a clause of prose, cut so that any two pieces fit in one window."""
    count = -((start - end) // (KANA // 2))
    return list(pairwise(start + (end - start) * cut // count for cut in range(count + 1))) if count else []


def _fill_kana(windows: Windows, texts: list[list[str]], vocabulary: Vocabulary) -> None:
    kana = codes.encode("".join("".join(lines).ljust(KANA) for lines in texts)).reshape(-1, KANA)
    windows["kana"] = kana
    bigrams = codes.ngrams(kana, 2)
    windows["bigram"] = bigrams * first_of_each(bigrams)
    for column, length in enumerate(RUN_LENGTHS):
        counts = vocabulary.count("phrase", codes.ngrams(kana, length))
        windows["rarity"][:, :, column] = rarity(counts, vocabulary.poems) * RARITY_SCALE


def _fill_lines(windows: Windows, texts: list[list[str]], vocabulary: Vocabulary) -> None:
    distinct = {"": 0}
    rows = np.array([[distinct.setdefault(line, len(distinct)) for line in lines] for lines in texts])
    ends = np.array([len(line) for line in distinct])[rows].cumsum(1)
    windows["line_end"] = ends
    windows["line"] = (np.arange(KANA)[:, None] >= ends[:, None, :-1]).sum(2)
    windows["stock"] = np.array([line in vocabulary.stock for line in distinct])[rows]
    vectors = np.rint(default_encoder().encode_keys(list(distinct)) * VECTOR_SCALE).astype(np.int8)
    vectors[0] = 0
    windows["vector"] = vectors[rows]


def _fill_words(windows: Windows, texts: list[list[str]], scripts: list[str], vocabulary: Vocabulary) -> None:
    table: list[tuple[int, int, int]] = []
    for lines, script in zip(texts, scripts, strict=True):
        found = []
        offset = 0
        for line in lines:
            tokens = vocabulary.segmenter.content_words(line, script[offset : offset + len(line)])
            found += [(word, offset + start, offset + end) for start, end, word in tokens]
            offset += len(line)
        table += (found + [(0, 0, 0)] * WORDS)[:WORDS]
    words, windows["word_start"], windows["word_end"] = (
        np.array(table).reshape(-1, WORDS, 3).transpose(2, 0, 1)
    )
    windows["word"] = words
    set_parts(windows, vocabulary)


def set_parts(windows: Windows, vocabulary: Vocabulary) -> None:
    """Fill in the simple words that the windows' words hold."""
    words = windows["word"]
    parts = vocabulary.arrays["word_parts"][words].reshape(len(words), -1)
    parts *= first_of_each(parts)
    rarest = np.argsort(-vocabulary.part_rarity[parts], axis=1, kind="stable")[:, :PARTS]
    windows["part"] = np.take_along_axis(parts, rarest, 1)
    windows["part_word"] = rarest // (parts.shape[1] // WORDS)


def first_of_each(rows: NDArray[Any]) -> NDArray[np.bool_]:
    """True where a value comes for the first time in its row."""
    order = rows.argsort(1, kind="stable") + np.arange(len(rows))[:, None] * rows.shape[1]
    ascending, first = rows.take(order), np.ones(rows.shape, bool)
    first.put(order[:, 1:], ascending[:, 1:] != ascending[:, :-1])
    return first
