"""The probability that a verse alludes to a poem. It has a ranker and a calibration of its own."""

from functools import cache

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.verse_counts import verse_counts
from honka.engine.index.window import Column
from honka.engine.model import SHIPPED
from honka.engine.rank.features.verse import GROUPS
from honka.engine.rank.matching import WindowPairs
from honka.engine.rank.network import HONKA, NONE, SIMILAR, shipped_relations
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.relations import Related, relation_features
from honka.engine.rank.rivals import RivalCandidates
from honka.engine.recall.verse import strongest_for_verses
from honka.engine.results import RELATIONS
from honka.model_files import load_weights

RANKER_FILE = SHIPPED / "verse-ranker.safetensors"
_FIRST_MODERN = 1868
_SLIGHT = -2.0
"""The log odds below which wording is slight."""
# More orders the sources of a typed waka no better, and tells honkadori from likeness worse.
_SHARE_IN_WAKA = 0.3
_TINY = 1e-12


class VerseRanker(Ranker):
    groups = GROUPS
    sharing_most = staticmethod(strongest_for_verses)

    @property
    def version(self) -> str:
        return f"{super().version}-{verse_counts().facts['digest']}"

    def relations(self, log_odds: Column, best_rival: Column, latest: Column) -> Column:
        """A column for each of RELATIONS. A verse is never a variant or a reply, and never a source."""
        honka, similar = self.probability(
            self.arrays["relations"] @ relation_inputs(log_odds, best_rival, latest)
        )
        table = np.zeros((len(honka), len(RELATIONS)))
        table[:, HONKA], table[:, SIMILAR] = honka, (1 - honka) * similar
        table[:, NONE] = (1 - honka) * (1 - similar)
        return table


def relation_inputs(log_odds: Column, best_rival: Column, latest: Column) -> Column:
    """A verse seldom has two sources, and a modern one seldom alludes by a word or two.

    An undated verse counts as an old one.
    """
    behind = np.logaddexp(0, best_rival - log_odds)
    slight_and_old = (log_odds - _SLIGHT).clip(max=0) * (latest < _FIRST_MODERN)
    return np.array([np.ones(len(log_odds)), log_odds, behind, slight_and_old])


@cache
def verse_ranker() -> VerseRanker:
    return VerseRanker(*load_weights(RANKER_FILE))


def relate_verses(snapshot: IndexSnapshot, pairs: WindowPairs, rivals: RivalCandidates | None) -> Related:
    """The result depends on the two texts and on the verse's rivals, and on nothing else."""
    ranker = verse_ranker()
    features, third_poem = relation_features(snapshot, ranker, shipped_relations().standing, pairs, rivals)
    log_odds = ranker.log_odds(pairs).round(3)
    probabilities = ranker.relations(log_odds, features["best_rival"], pairs.borrower["latest"])
    return Related(probabilities, features, third_poem)


def with_later_taste(related: Related, pairs: WindowPairs) -> Related:
    """Blend this ranker's odds into those of a waka that is not stored, such as a kyōka or an Edo poem.

    The model of relations has seen no borrower after 1439, and this ranker knows what later poets read.
    Variants, replies and reversed pairs keep their probability.
    """
    rows = np.flatnonzero(pairs.borrower["entry"] == 0)
    if not len(rows):
        return related
    ranker, table = verse_ranker(), related.probabilities.copy()
    honka, neither = table[rows, HONKA] + _TINY, table[rows, SIMILAR] + table[rows, NONE] + _TINY
    of_verses = ranker.log_odds(pairs)[rows].round(3)
    share = ranker.probability((1 - _SHARE_IN_WAKA) * np.log(honka / neither) + _SHARE_IN_WAKA * of_verses)
    table[rows, HONKA] = (honka + neither) * share
    table[rows[:, None], [SIMILAR, NONE]] *= ((honka + neither) * (1 - share) / neither)[:, None]
    return related._replace(probabilities=table)
