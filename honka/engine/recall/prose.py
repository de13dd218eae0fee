"""The candidates for passages of prose."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.dates import DATE_NAMES, made_in
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import weights_of
from honka.engine.index.vocabulary import prose_vocabulary, shipped_vocabulary
from honka.engine.index.window import Column, KeyedText, Windows, make_windows
from honka.engine.recall.candidates import Candidates, filled_up, gathered
from honka.engine.recall.request import Request
from honka.engine.recall.sources import budgets, total_budget
from honka.text.reading import Reading

PER_WINDOW = total_budget("quotes")
_IDIOM_RARITY = 3.0


def prose_windows(passages: Sequence[Reading], years: Sequence[int | None]) -> Windows:
    """The overlapping windows of each passage. `entry` is the passage's place in the list."""
    texts = [KeyedText(passage.key, passage.line_ends) for passage in passages]
    windows, windows["entry"] = make_windows(texts, prose_vocabulary())
    windows["year"] = np.array([year or 0 for year in years], int)[windows["entry"]]
    windows[DATE_NAMES] = made_in(windows["year"])
    return windows


def prose_candidates(
    snapshot: IndexSnapshot, windows: Windows, corpora: list[str] | None, count: int = PER_WINDOW
) -> Candidates:
    return gathered(
        Request(snapshot, windows, corpora, weigh=prose_weights, exact=True), budgets("quotes", count)
    )


def prose_weights(terms: NDArray[np.int64]) -> NDArray[np.float64]:
    """Rarity in prose counts as much as in poetry, and what is common in both counts for nothing."""
    return (
        weights_of(terms, prose_vocabulary()) + weights_of(terms, shipped_vocabulary())
    ) / 2 - _IDIOM_RARITY


def passages_filled_up(
    snapshot: IndexSnapshot, passage_of: Column, found: Candidates, corpora: list[str] | None, top: int
) -> Candidates:
    """`filled_up` for each passage. The added windows are paired with its first window."""
    rows, windows = [found.query], [found.window]
    for first in np.unique(passage_of, return_index=True)[1]:
        own = found.window[passage_of[found.query] == passage_of[first]]
        more = filled_up(snapshot, Candidates(np.zeros(len(own), np.intp), own), corpora, top, 1).window[
            len(own) :
        ]
        rows.append(np.full(len(more), first))
        windows.append(more)
    return Candidates(np.concatenate(rows), np.concatenate(windows))
