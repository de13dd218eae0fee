"""Features of how alike two poems are as wholes, which tell a variant from a borrowing."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from honka.engine.index.window import KANA
from honka.engine.rank.features.paper import keys_of
from honka.engine.rank.matching import Features, WindowPairs


def likeness(pairs: WindowPairs) -> Features:
    alike = cpdist(*keys_of(pairs), scorer=Levenshtein.normalized_similarity)
    in_place = np.sort(pairs.line_cosines.diagonal(axis1=1, axis2=2))
    runs = pairs.runs
    long = runs.length > 4
    moved = np.abs(runs.borrower_start - runs.source_start) > 2
    borrower, source = pairs.borrower["whole_length"], pairs.source["whole_length"]
    return {
        "likeness": alike,
        "likeness_past_half": (alike - 0.5).clip(0),
        "least_alike_line": in_place[:, 0],
        "median_line": in_place[:, 2],
        "kana_in_place": np.sqrt(pairs.total(runs.pair, runs.length * (long & ~moved))),
        "kana_moved": np.sqrt(pairs.total(runs.pair, runs.length * (long & moved))),
        "same_opening": pairs.total(runs.pair, long & (runs.borrower_start + runs.source_start == 0)),
        "takes_opening": (pairs.run_masks[1] & 1) > 0,
        "borrower_is_long": borrower > KANA,
        "lengths_differ": np.abs(np.log(borrower / source)).clip(max=1),
    }
