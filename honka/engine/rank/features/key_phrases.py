"""Features of how later poets take from the source: how often, and whether by the words of this borrower."""

import numpy as np

from honka.engine.index.cues import CueKind, equal_pairs
from honka.engine.index.key_phrases import shipped_key_phrases
from honka.engine.rank.matching import Features, WindowPairs

TAKERS = "takers"
_UNSEEN_TAKERS = 0.3
# A poem outside the catalogue counts as taken this often, so that fame cannot bury it.
_USUAL_TAKERS = 1.0


def key_phrases(pairs: WindowPairs) -> Features:
    table = shipped_key_phrases()
    poems, calls = table.rows_of(pairs.source["place"]), table.calls(pairs.borrower.windows)
    pair, call = equal_pairs((pairs.borrower.rows, poems), (calls.window, calls.poem))
    takers = np.where(pairs.source["place"] == 0, _USUAL_TAKERS, table.takers[poems])
    features = {TAKERS: np.log1p(takers / _UNSEEN_TAKERS)}
    for kind in CueKind:
        of_kind = calls.kind[call] == kind
        values = {"takers": np.log1p(3 * calls.takers[call]), "share": np.sqrt(calls.share[call])}
        for name, value in values.items():
            features[f"key_{kind.name.lower()}_{name}"] = pairs.largest(pair, value * of_kind)[0]
    return features
