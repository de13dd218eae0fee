"""Counts the words by which later poets take from each poem. No list of answers is looked at.

The poem ranker shares each later poem out among the older ones that it resembles. The shares are then
revised, so that a poem gains where other takers clearly use the same words of it.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import cues_of, shared_cues
from honka.engine.index.fame import shipped_fame
from honka.engine.index.key_phrases import COUNT_SCALE, SHARE_SCALE
from honka.engine.index.places import place_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.verse_counts import LAST_CLASSIC
from honka.engine.index.window import KANA, Column
from honka.engine.rank.features.table import feature_table
from honka.engine.rank.ranker import Ranker, dates_of
from honka.engine.rank.ranking import best_of_works, pairs_of
from honka.engine.recall.candidates import by_terms
from honka.engine.recall.priors import source_prior
from honka.model_files import Arrays, save_weights
from honka.progress import track
from honka.schema.statements import statements_beside

_BATCH, _CANDIDATES = 50, 56
_ROUNDS = 4
_LEAST_LOG_ODDS, _MOST_LOG_ODDS = -6.0, 5.0
# The weight of the ranker's own idea of fame, and of each kind of count, in the log odds.
_FAME_WEIGHT, _COUNT_WEIGHT = 0.5, 0.5
_UNSEEN_TAKERS, _UNSEEN_SHARE, _UNSEEN_USES = 0.3, 0.02, 3
_LEAST_TAKERS, _LEAST_SHARE = 0.12, 0.005
_SQL = statements_beside(__file__)


class _Takings(NamedTuple):
    """Pairs of a later poem and an older one, and the cues that they share."""

    taker: Column
    work: Column
    log_odds: Column
    cue_pair: Column
    """The pair of each cue."""
    cue: Column


def build_key_phrases(snapshot: IndexSnapshot, ranker: Ranker, path: Path) -> None:
    """The catalogue's waka must be loaded."""
    work_of = works_by_place(snapshot)
    pks = snapshot.windows_in(sorted(set(work_of.values())))
    windows = snapshot.windows(pks)
    takers = pks[~windows["variant"] & (windows["whole_length"] <= KANA)]
    takings = _joined(list(_takings(snapshot, ranker, takers)))
    keys, key_of = np.unique(takings.cue << 24 | takings.work[takings.cue_pair], return_inverse=True)
    used = np.sort(np.concatenate([cues_of(snapshot.windows(each)).code for each in _batches(takers)]))
    uses = used.searchsorted(keys >> 24, "right") - used.searchsorted(keys >> 24) + _UNSEEN_USES

    shares = _shares(takings, key_of, uses[key_of])
    of_works, of_keys = (
        without_largest(takings.work, shares),
        without_largest(key_of, shares[takings.cue_pair]),
    )
    works = np.r_[0, np.flatnonzero(of_works >= _LEAST_TAKERS)]
    kept = (of_keys >= _LEAST_TAKERS) & (of_keys >= _LEAST_SHARE * uses) & np.isin(keys % (1 << 24), works)
    arrays = {
        **poem_rows(work_of, works),
        "takers": _in_a_byte(of_works[works]),
        "cue": (keys[kept] >> 24).astype(np.uint32),
        "cue_poem": works.searchsorted(keys[kept] % (1 << 24)).astype(np.uint16),
        "cue_takers": _in_a_byte(of_keys[kept]),
        "cue_share": np.rint(np.sqrt(of_keys[kept] / uses[kept]) * SHARE_SCALE).astype(np.uint8),
    }
    save_weights(path, arrays, {})


def works_by_place(snapshot: IndexSnapshot) -> dict[int, int]:
    return {place_of(poem): work for poem, work in snapshot.db.execute(_SQL["classical_waka"])}


def poem_rows(work_of: dict[int, int], works: Column) -> Arrays:
    """The arrays of a `PoemRows` with a row for each of these works, which ascend from 0."""
    wanted = set(works.tolist())
    places = sorted(place for place, work in work_of.items() if place and work in wanted)
    rows = works.searchsorted([0, *map(work_of.__getitem__, places)])
    return {"places": np.array([0, *places], np.int64), "rows": rows.astype(np.uint16)}


def _batches(pks: Column) -> list[Column]:
    return np.array_split(pks, -(-len(pks) // _BATCH))


def _takings(snapshot: IndexSnapshot, ranker: Ranker, takers: Column) -> Iterator[_Takings]:
    # `quoted` is counted in the Genji's prose, and must not reach the prose ranker by way of this table.
    scale = np.where(np.isin(ranker.features, shipped_fame().names), _FAME_WEIGHT, 1)
    weights = ranker.arrays["weights"] * scale * (np.array(ranker.features) != "quoted")
    sources = [corpus.name for corpus in snapshot.corpora if (corpus.year or 0) <= LAST_CLASSIC]
    for pks in track(_batches(takers), "Counting key phrases"):
        queries = snapshot.windows(pks)
        found = by_terms(snapshot, queries, _CANDIDATES, source_prior, sources)
        pairs = pairs_of(snapshot, queries, found)
        wording = weights @ feature_table(pairs, ranker.groups, ranker.features) + ranker.arrays["bias"]
        log_odds = (wording - 1).clip(max=_MOST_LOG_ODDS) + dates_of(pairs)
        # A chōka has many chances to match.
        log_odds += np.log(np.minimum(KANA / pairs.source["whole_length"], 1))
        taker, work = (side["work"].astype(np.int64) for side in (pairs.borrower, pairs.source))
        best = best_of_works(log_odds, taker << 32 | work)
        best = best[(log_odds[best] > _LEAST_LOG_ODDS) & (taker[best] != work[best])]
        cues = shared_cues(queries[found.query[best]], pairs.source.windows[pairs.source.rows[best]])
        yield _Takings(taker[best], work[best], log_odds[best], *cues)


def _joined(parts: list[_Takings]) -> _Takings:
    starts = np.cumsum([0, *(len(part.taker) for part in parts)])
    shifted = [part._replace(cue_pair=part.cue_pair + at) for part, at in zip(parts, starts, strict=False)]
    return _Takings(*map(np.concatenate, zip(*shifted, strict=True)))


def _shares(takings: _Takings, key_of: Column, uses: Column) -> Column:
    """The probability of each pair. The counts that revise it leave the pair itself out."""
    taker, work, log_odds, cue_pair, _ = takings
    doubtful = log_odds < 0

    def shared_out(odds: Column) -> Column:
        shares: Column = odds / (1 + np.bincount(taker, odds)[taker])
        return shares

    shares = shared_out(np.exp(log_odds))
    for _ in range(_ROUNDS):
        of_work = (np.bincount(work, shares)[work] - shares).clip(0)
        of_cue = np.zeros(len(shares))
        np.maximum.at(
            of_cue, cue_pair, (np.bincount(key_of, shares[cue_pair])[key_of] - shares[cue_pair]) / uses
        )
        odds = np.exp(log_odds) * ((of_work + _UNSEEN_TAKERS) * (of_cue + _UNSEEN_SHARE)) ** _COUNT_WEIGHT
        # The counts move the odds between pairs, and do not make borrowing commoner.
        shares = shared_out(odds * np.exp(log_odds[doubtful]).sum() / odds[doubtful].sum())
    return shares


def without_largest(keys: Column, shares: Column) -> Column:
    """The sum for each key without its largest share, so that no pair is the evidence for itself."""
    total = np.bincount(keys, shares)
    largest = np.zeros(len(total))
    np.maximum.at(largest, keys, shares)
    return total - largest


def _in_a_byte(counts: Column) -> Column:
    stored: Column = np.rint(np.log1p(counts) * COUNT_SCALE).clip(0, 255).astype(np.uint8)
    return stored
