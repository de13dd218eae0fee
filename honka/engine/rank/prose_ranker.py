"""Both stages for prose: which poems to look at, and how likely each is to be quoted."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.fame import shipped_fame
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import weights_of
from honka.engine.index.vocabulary import prose_vocabulary, shipped_vocabulary
from honka.engine.index.window import Column, KeyedText, Windows, make_windows
from honka.engine.rank.features.prose import GROUPS
from honka.engine.rank.matching import WindowPairs
from honka.engine.rank.ranker import Ranker, dates_of
from honka.engine.recall.candidates import Candidates, by_terms
from honka.engine.recall.priors import order_log_odds, source_prior
from honka.engine.weights import SHIPPED, load_weights
from honka.text.reading import Reading

RANKER_FILE = SHIPPED / "prose-ranker.safetensors"
PER_WINDOW = 60
_GENJI_YEAR = 1008
_IDIOM = 3.0


class ProseRanker(Ranker):
    groups = GROUPS

    @staticmethod
    def prior(pairs: WindowPairs) -> Column:
        """The anthologies' weights were learnt on the Genji, so they hold its date already."""
        learnt = pairs.source["fame"][:, : len(shipped_fame().anthologies)].any(1)
        held = learnt * order_log_odds(_GENJI_YEAR, pairs.source["year"])
        rest: Column = np.minimum(dates_of(pairs) - held, 0)
        return rest


@cache
def prose_ranker() -> ProseRanker:
    return ProseRanker(*load_weights(RANKER_FILE))


def prose_windows(passages: Sequence[Reading], years: Sequence[int | None]) -> Windows:
    """Overlapping stretches of each passage. `entry` is the passage's place in the list."""
    verses = [KeyedText(passage.key, passage.line_ends) for passage in passages]
    windows, windows["entry"] = make_windows(verses, prose_vocabulary())
    windows["year"] = np.array([year or 0 for year in years], int)[windows["entry"]]
    return windows


def prose_candidates(
    snapshot: IndexSnapshot, windows: Windows, corpora: list[str] | None, count: int = PER_WINDOW
) -> Candidates:
    return by_terms(snapshot, windows, count, source_prior, corpora, prose_weights)


def prose_weights(terms: NDArray[np.int64]) -> NDArray[np.float64]:
    """Rarity in prose counts as much as in poetry, and what is common in both counts for nothing."""
    return (weights_of(terms, prose_vocabulary()) + weights_of(terms, shipped_vocabulary())) / 2 - _IDIOM
