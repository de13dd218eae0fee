"""Both stages for prose: which poems to look at, and how likely each is to be quoted."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from honka.engine import recall
from honka.engine.fame import shipped_fame
from honka.engine.matching import Column, Pairs
from honka.engine.priors import dates_of, lean_to_sources, order_log_odds
from honka.engine.quotes.features import GROUPS
from honka.engine.ranker import Ranker
from honka.engine.shelf import Shelf
from honka.engine.stanza import Stanzas, Verse, make_stanzas
from honka.engine.terms import weights_of
from honka.engine.vocabulary import prose_vocabulary, shipped_vocabulary
from honka.engine.weights import SHIPPED, load_weights
from honka.text.reading import Reading

RANKER_FILE = SHIPPED / "prose-ranker.safetensors"
PER_STANZA = 60
_GENJI_YEAR = 1008
_IDIOM = 3.0


class ProseRanker(Ranker):
    groups = GROUPS

    @staticmethod
    def prior(pairs: Pairs) -> Column:
        """The anthologies' weights were learnt on the Genji, so they hold its date already."""
        learnt = pairs.source["fame"][:, : len(shipped_fame().anthologies)].any(1)
        held = learnt * order_log_odds(_GENJI_YEAR, pairs.source["year"])
        rest: Column = np.minimum(dates_of(pairs) - held, 0)
        return rest


@cache
def prose_ranker() -> ProseRanker:
    return ProseRanker(*load_weights(RANKER_FILE))


def prose_stanzas(passages: Sequence[Reading], years: Sequence[int | None]) -> Stanzas:
    """Overlapping stretches of each passage. `entry` is the passage's place in the list."""
    verses = [Verse(passage.key, passage.line_ends) for passage in passages]
    stanzas, stanzas["entry"] = make_stanzas(verses, prose_vocabulary())
    stanzas["year"] = np.array([year or 0 for year in years], int)[stanzas["entry"]]
    return stanzas


def prose_candidates(
    shelf: Shelf, stanzas: Stanzas, corpora: list[str] | None, count: int = PER_STANZA
) -> recall.Candidates:
    return recall.by_terms(shelf, stanzas, count, lean_to_sources, corpora, prose_weights)


def prose_weights(terms: NDArray[np.int64]) -> NDArray[np.float64]:
    """Rarity in prose counts as much as in poetry, and what is common in both counts for nothing."""
    return (weights_of(terms, prose_vocabulary()) + weights_of(terms, shipped_vocabulary())) / 2 - _IDIOM
