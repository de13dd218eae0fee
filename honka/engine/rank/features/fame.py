"""Features of how well known the source was."""

import numpy as np

from honka.engine.index.fame import shipped_fame
from honka.engine.rank.matching import Features, WindowPairs


def fame_of_source(pairs: WindowPairs) -> Features:
    return dict(zip(shipped_fame().names, pairs.source["fame"].astype(np.float32).T, strict=False))
