"""The probability that a passage of prose quotes a poem."""

from functools import cache

import numpy as np

from honka.engine.index.dates import collected_in, made_in
from honka.engine.index.fame import shipped_fame
from honka.engine.index.window import Column
from honka.engine.model import SHIPPED
from honka.engine.rank.features.prose import GROUPS
from honka.engine.rank.matching import WindowPairs
from honka.engine.rank.ranker import Ranker, dates_of
from honka.engine.recall.priors import log_older
from honka.model_files import load_weights

RANKER_FILE = SHIPPED / "prose-ranker.safetensors"
_GENJI_YEAR = 1008


class ProseRanker(Ranker):
    groups = GROUPS

    @staticmethod
    def prior(pairs: WindowPairs) -> Column:
        """The dates' prior, less the part that the anthologies' weights learnt from the Genji's date."""
        learnt = pairs.source["fame"][:, : len(shipped_fame().anthologies)].any(1)
        in_weights = learnt * log_older(collected_in(pairs.source["year"]), made_in(_GENJI_YEAR))
        rest: Column = np.minimum(dates_of(pairs) - in_weights, 0)
        return rest


@cache
def prose_ranker() -> ProseRanker:
    return ProseRanker(*load_weights(RANKER_FILE))
