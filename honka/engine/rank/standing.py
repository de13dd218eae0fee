"""How often the canon's poets draw on each poem of the catalogue, and on which of its lines and words."""

from typing import NamedTuple

import numpy as np

from honka.engine.index.window import LINES, Column
from honka.engine.rank.matching import Features, WindowPairs, numbered

SCALE = 40
"""A count of borrowers is stored in a byte, as log(1 + count) times this."""
WORD_BITS = 16
_UNSEEN_USES = 5


class Standing(NamedTuple):
    places: Column
    """Ascending, and beginning with 0, which is no place."""
    echoes: Column
    """For each place, the borrowers of the poem and then of each line."""
    words: Column
    """Ascending, and beginning with 0: a row of `places`, and in the low bits one of that poem's words."""
    word_echoes: Column
    """For each of those, the borrowers that take the word."""
    word_uses: Column
    """For each word, how many poems have it, whether or not they borrow it."""

    @classmethod
    def unknown(cls) -> "Standing":
        none = np.zeros(1, np.int64)
        return cls(none, np.zeros((1, 1 + LINES), np.uint8), none, none.astype(np.uint8), none)

    def of(self, places: Column) -> Column:
        values: Column = self.echoes[rows_in(self.places, places)] / SCALE
        return values

    def features(self, pairs: WindowPairs) -> Features:
        rows, shared = rows_in(self.places, pairs.source["place"]), pairs.parts
        echoes = self.echoes[rows] / SCALE
        of_lines = echoes[:, 1:] * lines_taken(pairs)
        of_words = self.word_echoes[rows_in(self.words, rows[shared.pair] << WORD_BITS | shared.word)] / SCALE
        # How far the word stands for this poem: the share of all its uses that borrow from here.
        uses = self.word_uses.take(shared.word, mode="clip") + _UNSEEN_USES
        recalls = 5 * np.sqrt(np.expm1(of_words) / uses)
        return {
            "outside_catalogue": pairs.source["place"] == 0,
            "standing": echoes[:, 0],
            "standing_of_lines_taken": of_lines.sum(1),
            "standing_of_best_line_taken": of_lines.max(1),
            "standing_of_words_taken": pairs.total(shared.pair, of_words),
            **numbered("standing_of_word", pairs.largest(shared.pair, of_words, 2)),
            "words_recall_it": pairs.total(shared.pair, recalls),
            **numbered("word_recalls_it", pairs.largest(shared.pair, recalls, 2)),
        }


def rows_in(ascending: Column, values: Column) -> Column:
    """0 for a value that is not there."""
    rows: Column = ascending.searchsorted(values).clip(max=len(ascending) - 1)
    return np.where(ascending[rows] == values, rows, 0)


def lines_taken(pairs: WindowPairs) -> Column:
    """For each pair, the share of each of the source's lines that the borrower has."""
    lines = pairs.source.line_masks[pairs.source.rows]
    shares: Column = np.bitwise_count(lines & pairs.shared_masks[1][:, None]) / np.bitwise_count(lines).clip(
        1
    )
    return shares
