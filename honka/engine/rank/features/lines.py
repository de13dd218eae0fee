"""Features of whole lines."""

import numpy as np

from honka.engine.index.window import KANA
from honka.engine.rank.matching import Features, WindowPairs


def line_vectors(pairs: WindowPairs) -> Features:
    """For each poem, the mean cosine between its lines and their nearest lines in the other."""
    cosines = np.ascontiguousarray(pairs.line_cosines.transpose(1, 2, 0))
    return {
        "borrower_lines_matched": cosines.max(1).mean(0),
        "source_lines_matched": cosines.max(0).mean(0),
    }


def whole_lines(pairs: WindowPairs) -> Features:
    source = pairs.source
    lines = source.line_masks[source.rows]
    taken = pairs.run_masks[1][:, None]
    whole = (lines & taken == lines) & (lines > 0)
    stock = source["stock"]
    count = (whole & ~stock).sum(1)
    return {
        "whole_lines": count,
        "two_whole_lines": count > 1,
        "stock_lines": (whole & stock).sum(1),
        "source_is_long": source["whole_length"] > KANA,
    }
