"""Keeping the strongest candidates of each query."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.window import Column


class Strongest(NamedTuple):
    """Candidates by query, and then strongest first.

    All that tie for a query's last place are in, so that the order in which poems were loaded cannot matter.
    """

    query: Column
    window: Column
    strength: Column
    floors: Column
    """For each query, the strength of its last place. Minus infinity if that is not taken."""

    @classmethod
    def of(cls, ranked: Iterable[tuple[Column, Column]], count: int) -> "Strongest":
        """From each query's windows and their strengths."""
        windows, strengths = [np.zeros(0, np.intp)], [np.zeros(0)]
        for window, strength in ranked:
            if len(window) > 2 * count:
                kept = (strength >= np.partition(strength, -count)[-count]).nonzero()
                window, strength = window[kept], strength[kept]
            windows.append(window)
            strengths.append(strength)
        query = np.repeat(np.arange(len(windows) - 1), list(map(len, windows[1:])))
        return cls.among(query, np.concatenate(windows), np.concatenate(strengths), len(windows) - 1, count)

    @classmethod
    def among(cls, query: Column, window: Column, strength: Column, queries: int, count: int) -> "Strongest":
        """From candidates in any order."""
        order = np.argsort(-strength)
        order = order[strength[order] > -np.inf]
        # NumPy sorts narrow integers by radix.
        order = order[np.argsort(query[order].astype(np.min_scalar_type(queries)), kind="stable")]
        return cls(query[order], window[order], strength[order], np.zeros(queries)).cut(count)

    def cut(self, count: int) -> "Strongest":
        """The same with fewer places."""
        starts = self.query.searchsorted(np.arange(len(self.floors) + 1))
        full = starts[1:] - starts[:-1] >= count
        floors = np.full(len(self.floors), -np.inf)
        floors[full] = self.strength[starts[:-1][full] + count - 1]
        kept = self.strength >= floors[self.query]
        return Strongest(self.query[kept], self.window[kept], self.strength[kept], floors)


def strongest(strength: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """The places of the highest values, best first. Of equal ones, the first wins."""
    least = np.partition(strength, -count)[-count] if len(strength) > count else -np.inf
    places = np.flatnonzero((strength >= least) & (strength > -np.inf))
    return places[np.argsort(-strength[places], kind="stable")[:count]]
