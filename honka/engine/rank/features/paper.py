"""The seven features of Ogawa et al., section 4.2."""

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from honka.encoders.protocol import unit_rows
from honka.engine.index.window import KANA, Column
from honka.engine.rank.matching import Features, Side, WindowPairs


def seven_of(poem_cosines: Column, line_cosines: Column, common_subsequence: Column) -> Features:
    """The poems' cosine, the best five of the 25 cosines between their lines, and their kana LCS."""
    best = np.sort(line_cosines.reshape(len(line_cosines), -1))[:, :-6:-1]
    lines = {f"line_cosine_{place}": column for place, column in enumerate(best.T, 1)}
    return {"poem_cosine": poem_cosines, **lines, "common_subsequence": common_subsequence}


def seven(pairs: WindowPairs) -> Features:
    """Here a poem's vector is the sum of its lines', which no spelling changes."""
    borrower, source = (
        unit_rows(np.einsum("wld->wd", side.line_vectors)).take(side.rows, 0)
        for side in (pairs.borrower, pairs.source)
    )
    common = cpdist(*keys_of(pairs), scorer=LCSseq.similarity)
    return seven_of(np.einsum("pd,pd->p", borrower, source), pairs.line_cosines, common)


def keys_of(pairs: WindowPairs) -> tuple[list[bytes], list[bytes]]:
    """An unreadable kana gets a different code on each side, so that it matches nothing."""
    return _keys(pairs.borrower, 254), _keys(pairs.source, 255)


def _keys(side: Side, unknown: int) -> list[bytes]:
    kana = side.field("kana")
    inside = np.arange(KANA, dtype=np.uint8) < side.field("line_end")[:, -1:]
    keys = (kana + (inside & (kana == 0)) * np.uint8(unknown)).view(f"S{KANA}").ravel()
    listed: list[bytes] = keys.astype(object).take(side.rows).tolist()
    return listed
