"""Synthetic variants. The labels have few of a famous poem, which is what scholars type in."""

from itertools import accumulate, pairwise

import numpy as np

from honka.engine.index import codes
from honka.engine.index.dates import DATE_NAMES
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import LINES, KeyedText, Windows, make_windows
from honka.engine.rank.network import HONKA, VARIANT
from honka.training.relations.pairs import WindowedPairs

# No labelled pair that shares four lines is honkadori, but an undated text may be a parody.
_PARODIES = 0.2


def synthetic_variants(pairs: WindowedPairs, random: np.random.Generator) -> WindowedPairs:
    """Each source beside a text of it in which one line is the borrower's, as are the dates."""
    texts = []
    for borrower, source in zip(pairs.borrowers, pairs.sources, strict=True):
        lines, changed = _lines(source), random.integers(LINES)
        lines[changed] = _lines(borrower)[changed]
        texts.append(KeyedText("".join(lines), list(accumulate(map(len, lines)))))
    windows, owners = make_windows(texts, shipped_vocabulary())
    rows, first = np.unique(owners, return_index=True)
    windows = windows[first]
    for field in ("year", *DATE_NAMES):
        windows[field] = pairs.borrowers[field][rows]
    parody = (windows["year"] == 0) & (random.random(len(rows)) < _PARODIES)
    return WindowedPairs(
        windows, pairs.sources[rows], np.where(parody, HONKA, VARIANT), np.zeros(len(rows), bool)
    )


def _lines(window: Windows) -> list[str]:
    return [codes.decode(window["kana"][start:end]) for start, end in pairwise((0, *window["line_end"]))]
