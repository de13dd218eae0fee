"""How often the canon's poets draw on each poem of the catalogue, and on each of its lines."""

from typing import NamedTuple

import numpy as np

from honka.engine.index.window import LINES, Column
from honka.engine.rank.matching import Features, WindowPairs

SCALE = 40


class Standing(NamedTuple):
    places: Column
    """Ascending, and beginning with 0, which is no place."""
    echoes: Column
    """For each place, log(1 + borrowers) of the poem and then of each line, times SCALE, in bytes."""

    @classmethod
    def unknown(cls) -> "Standing":
        return cls(np.zeros(1, np.int64), np.zeros((1, 1 + LINES), np.uint8))

    def of(self, places: Column) -> Column:
        rows = self.places.searchsorted(places).clip(max=len(self.places) - 1)
        values: Column = self.echoes[rows * (self.places[rows] == places)] / SCALE
        return values


def lines_taken(pairs: WindowPairs) -> Column:
    """For each pair, the share of each of the source's lines that the borrower has."""
    lines = pairs.source.line_masks[pairs.source.rows]
    shares: Column = np.bitwise_count(lines & pairs.shared_masks[1][:, None]) / np.bitwise_count(lines).clip(
        1
    )
    return shares


def standing_features(pairs: WindowPairs, standing: Standing) -> Features:
    echoes = standing.of(pairs.source["place"])
    of_lines = echoes[:, 1:] * lines_taken(pairs)
    return {
        "outside_catalogue": pairs.source["place"] == 0,
        "standing": echoes[:, 0],
        "standing_of_lines_taken": of_lines.sum(1),
        "standing_of_best_line_taken": of_lines.max(1),
    }
