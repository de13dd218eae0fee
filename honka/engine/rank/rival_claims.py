"""How the poems that claim the same words of a passage share out the chance that those are a quotation."""

from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import equal_pairs
from honka.engine.index.window import Column

WEAKEST_RIVAL = -4.0
"""Log odds below which a claim takes nothing from another."""
# Each so many nats of evidence that a rival cannot explain weaken it by a factor of e.
_OWN_EVIDENCE = 1.5
# What any poem keeps of its odds beside a stronger one, what words of its own add, and in how many nats.
_LEAST_KEPT, _WOVEN, _WOVEN_EVIDENCE = 0.15, 0.4, 4.0
# The share of a phrase that is granted to a poem which has its very words.
_LEAST_SHARE = 0.25


class Claimed(NamedTuple):
    """A row for each claim and each kana of its passage that it accounts for."""

    claim: Column
    passage: Column
    kana: Column
    evidence: Column


def against_rivals(log_odds: Column, share: Column, reworded: Column, claimed: Claimed) -> Column:
    """The log odds of each claim against no quotation and its rivals.

    `share` says how far the claim's words stand for its poem among later poets, and `reworded` whether
    the poem has them in another order or with other particles.
    """
    count = len(log_odds)
    strong = np.flatnonzero(log_odds[claimed.claim] > WEAKEST_RIVAL)
    mine, theirs = equal_pairs(
        (claimed.passage, claimed.kana), (claimed.passage[strong], claimed.kana[strong])
    )
    theirs = strong[theirs]
    other = claimed.claim[mine] != claimed.claim[theirs]
    mine, theirs = mine[other], theirs[other]
    keys, rows = np.unique(claimed.claim[mine] << 32 | claimed.claim[theirs], return_inverse=True)
    one, rival = keys >> 32, keys % (1 << 32)
    total = np.bincount(claimed.claim, claimed.evidence, count).astype(float)
    only_mine, only_theirs = (
        total[claim] - np.bincount(rows, claimed.evidence[side], len(keys))
        for claim, side in ((one, mine), (rival, theirs))
    )

    # Where a rival's wording shows a quotation, a poem that the same words stand for may be the one meant.
    part = share[one] * reworded[one] / np.maximum(share[rival], _LEAST_SHARE)
    odds, passed_on = np.exp(log_odds), np.zeros(count)
    np.maximum.at(passed_on, one, odds[rival] * part.clip(max=1) * np.exp(-only_theirs / _OWN_EVIDENCE))
    odds = np.maximum(odds, passed_on)
    alone = odds / (1 + np.bincount(one, odds[rival] * np.exp(-only_mine / _OWN_EVIDENCE), count))

    # One span may weave several poems, each of which then has some words of its own.
    stronger = odds[rival] > odds[one]
    np.minimum.at(total, one[stronger], only_mine[stronger])
    woven = np.minimum(odds, 1) * (_LEAST_KEPT + _WOVEN * np.expm1(-total / _WOVEN_EVIDENCE) ** 2)
    contested: Column = np.log(np.maximum(alone, woven))
    return contested
