"""The candidates for passages of prose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.cues import matches
from honka.engine.index.key_phrases import shipped_key_phrases
from honka.engine.index.places import ids_at
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import weights_of
from honka.engine.index.vocabulary import prose_vocabulary, shipped_vocabulary
from honka.engine.index.window import Column, Windows
from honka.engine.index.word_pairs import shipped_word_pairs
from honka.engine.recall.candidates import Candidates, filled_up, gathered, united
from honka.engine.recall.request import Request
from honka.engine.recall.sources import budgets, total_budget

PER_WINDOW = total_budget("quotes")
_CALLED_UP = 6
_IDIOM_RARITY = 3.0


class ProseCandidates(NamedTuple):
    by_terms: Candidates
    every: Candidates
    """Those, and the poems that the words stand for. A window's candidates lie together."""


def prose_candidates(
    snapshot: IndexSnapshot, windows: Windows, corpora: list[str] | None, count: int = PER_WINDOW
) -> ProseCandidates:
    request = Request(snapshot, windows, corpora, weigh=prose_weights)
    by_terms = gathered(request, budgets("quotes", count))
    return ProseCandidates(by_terms, united(by_terms, *called_up(snapshot, windows, corpora)))


def called_up(snapshot: IndexSnapshot, windows: Windows, corpora: list[str] | None) -> Iterator[Candidates]:
    """The poems that each window's words most stand for. The choice does not depend on what is loaded."""
    names = corpora or [corpus.name for corpus in snapshot.corpora]
    for table in (shipped_key_phrases(), shipped_word_pairs()):
        calls = table.calls(windows)
        keys, rows = np.unique(calls.window << 32 | calls.poem, return_inverse=True)
        keys = keys[np.lexsort((-np.bincount(rows, np.sqrt(calls.share), len(keys)), keys >> 32))]
        keys = keys[np.arange(len(keys)) - (keys >> 32).searchsorted(keys >> 32) < _CALLED_UP]
        query, poem = keys >> 32, keys % (1 << 32)

        pks = snapshot.windows_named(ids_at(table.places_of(poem).tolist(), names))
        held = table.rows_of(snapshot.windows(pks)["place"])
        order = np.argsort(held)
        row, found = matches(poem, held[order])
        yield Candidates(query[row], pks[order[found]])


def may_be_called_up(windows: Windows) -> bool:
    return any(
        table.rows_of(windows["place"]).any() for table in (shipped_key_phrases(), shipped_word_pairs())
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
