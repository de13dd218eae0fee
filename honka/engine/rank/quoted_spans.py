"""Ranking for each span of a passage: poems compete only where they claim the same words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from honka.engine.index.missed_words import with_missed_words
from honka.engine.index.passage import Passage
from honka.engine.index.places import NUMBER_BITS
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KANA, Column, Windows
from honka.engine.rank.features.setting import Setting
from honka.engine.rank.features.spans import evidence_by_kana, in_best_span, run_surprise
from honka.engine.rank.matching import Side
from honka.engine.rank.prose_pairs import ProsePairs
from honka.engine.rank.prose_ranker import ProseRanker, source_is_older
from honka.engine.rank.ranking import best_of_works
from honka.engine.rank.rival_claims import WEAKEST_RIVAL, Claimed, against_rivals
from honka.engine.recall.candidates import Candidates

# A pair that is weaker cannot become likely, even by what its rivals pass on.
_WEAKEST = -6.0
# Poems beyond those asked for, which may pass one that its rivals bring down.
_SPARE = 5


class Quoted(NamedTuple):
    """Claims, by passage and then best first. A claim is one poem at one place in a passage."""

    passage: Column
    best: Column
    """Its best pair of windows."""
    log_odds: Column
    """Against its rivals and against no quotation, before calibration."""
    probability: Column
    is_first: Column
    """Whether it is the best claim of its poem in its passage."""
    rank: Column
    """How many other poems come before it in its passage."""
    pairs: Column
    """Overlapping windows and copies give a claim several pairs."""
    claim: Column
    pair_log_odds: Column
    """These two are for each of `pairs`."""


def setting_of(
    snapshot: IndexSnapshot, passages: Sequence[Passage], windows: Windows, candidates: Candidates
) -> Setting:
    pks, rows = np.unique(candidates.window, return_inverse=True)
    sources = with_missed_words(snapshot.windows(pks))
    corpora = np.array([corpus.name for corpus in snapshot.corpora])[snapshot.corpus_of[pks]]
    return Setting(passages, windows, candidates.query, sources, rows, corpora)


def quoted_in(setting: Setting, ranker: ProseRanker, wording: Column, top: int) -> Quoted:
    """Every claim that may be likely, and at least those of each passage's `top` poems."""
    of_pairs = (wording + ranker.in_setting(setting)).round(3)
    pairs = _shortlist(setting, of_pairs, top)
    passage, work = setting.passage[pairs], setting.work[pairs]
    offset = setting.windows["offset"][setting.query[pairs]].astype(np.intp)
    matched = _matched(setting, pairs)
    evidence = in_best_span(np.maximum(*evidence_by_kana(matched, run_surprise(matched))))
    claim = _claims(passage, work, offset + (evidence > 0).argmax(1))
    best = np.lexsort((-of_pairs[pairs], claim))[np.sort(claim).searchsorted(np.unique(claim))]
    # A claim's weak pairs are left out, since which of them are listed depends on `top`.
    evidence[(of_pairs[pairs] <= WEAKEST_RIVAL) & (best[claim] != np.arange(len(pairs)))] = 0
    share = matched.largest(matched.calls[0], matched.calls[1].share)[0][best]
    reworded = np.isin(best, matched.reworded.pair)
    log_odds = against_rivals(
        of_pairs[pairs[best]], share, reworded, _claimed(claim, passage, offset, evidence)
    )
    older = np.exp(
        source_is_older(
            setting._replace(query=setting.query[pairs[best]], source=setting.source[pairs[best]])
        )
    )
    probability = np.minimum(ranker.calibrated(log_odds), older)

    order = np.lexsort((work[best], -probability, passage[best]))
    best = best[order]
    is_first = np.zeros(len(best), bool)
    is_first[np.unique(passage[best] << 32 | work[best], return_index=True)[1]] = True
    before = is_first.cumsum() - is_first
    rank = before - before[passage[best].searchsorted(passage[best])]
    renumbered = np.argsort(order)[claim]
    of_claims = passage[best], pairs[best], log_odds[order], probability[order], is_first, rank
    return Quoted(*of_claims, pairs, renumbered, of_pairs[pairs])


def _shortlist(setting: Setting, log_odds: Column, top: int) -> Column:
    """The pairs that are strong, or of their passage's best poems. None is its own, or later in its tale."""
    poems = setting.passage << 32 | setting.work
    own = [at << 32 | work for at, passage in enumerate(setting.passages) for work in passage.own_works]
    place = np.array([passage.place for passage in setting.passages])[setting.passage]
    ahead = setting.sources["place"][setting.source] - place
    comes_later = (place > 0) & (ahead > 0) & ((ahead + place) >> NUMBER_BITS == place >> NUMBER_BITS)
    others = np.flatnonzero(~np.isin(poems, own) & ~comes_later)
    best = others[best_of_works(log_odds[others], poems[others])]
    best = best[np.argsort(setting.passage[best], kind="stable")]
    passage = setting.passage[best]
    best = best[np.arange(len(best)) - passage.searchsorted(passage) < top + _SPARE]
    # With a best pair go the copies that score nearly as well, since one of them may be the one to show.
    floor = np.full(len(setting.passages), _WEAKEST)
    np.minimum.at(floor, setting.passage[best], log_odds[best])
    shortlist: Column = others[log_odds[others] >= floor[setting.passage[others]] - 1]
    return shortlist


def _claims(passage: Column, work: Column, start: Column) -> Column:
    """A number for each pair, shared by those of one poem at one place."""
    order = np.lexsort((start, work, passage))
    opens = np.ones(len(order), bool)
    opens[1:] = (np.diff(passage[order]) != 0) | (np.diff(work[order]) != 0) | (np.diff(start[order]) > KANA)
    claim: Column = (opens.cumsum() - 1)[np.argsort(order)]
    return claim


def _matched(setting: Setting, pairs: Column) -> ProsePairs:
    sides = []
    for windows, rows in ((setting.windows, setting.query), (setting.sources, setting.source)):
        used, places = np.unique(rows[pairs], return_inverse=True)
        sides.append(Side(windows[used], places))
    return ProsePairs(sides[0], sides[1], shipped_vocabulary())


def _claimed(claim: Column, passage: Column, offset: Column, evidence: Column) -> Claimed:
    """From the evidence of each pair. Where windows overlap, the stronger counts."""
    pair, kana = np.nonzero(evidence)
    kept = best_of_works(evidence[pair, kana], claim[pair] << 32 | offset[pair] + kana)
    pair, kana = pair[kept], kana[kept]
    return Claimed(claim[pair], passage[pair], offset[pair] + kana, evidence[pair, kana])
