"""Counts the poems that the Heian tales' prose takes, with a ranker that has seen no label."""

from bisect import bisect_right
from pathlib import Path

import numpy as np

from honka.engine.index.cues import CueKind, kind_of, shared_cues
from honka.engine.index.key_phrases import SHARE_SCALE
from honka.engine.index.missed_words import with_missed_words
from honka.engine.index.passage import Passage, prose_windows
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vocabulary import prose_vocabulary
from honka.engine.rank.features.setting import older_than_genji
from honka.engine.rank.prose_ranker import ProseRanker
from honka.engine.rank.ranking import best_of_works, log_odds_of
from honka.engine.recall.prose import prose_candidates
from honka.model_files import save_weights
from honka.progress import track
from honka.schema.poem import get_poems
from honka.schema.statements import statements_beside
from honka.training.reference.key_phrases import poem_rows, works_by_place

_BATCH, _CANDIDATES = 100, 40
# Synthetic quotations are closer than real ones, so their ranker is too doubtful of the real.
_ADDED_LOG_ODDS = 1.0
_LEAST_WEIGHT = 0.04
_COMMON_WORD = 5.0
_SQL = statements_beside(__file__)


def build_tale_phrases(snapshot: IndexSnapshot, ranker: ProseRanker, corpora: list[str], path: Path) -> None:
    """The catalogue's tales must be loaded. `corpora` are those that they may quote."""
    pks = [pk for (pk,) in snapshot.db.execute(_SQL["heian_passages"])]
    takings = []
    for start in track(range(0, len(pks), _BATCH), "Counting the tales' quotations"):
        stored = get_poems(snapshot.db, pks[start : start + _BATCH])
        takings += _takings(snapshot, ranker, [Passage(stored[pk].reading) for pk in sorted(stored)], corpora)
    sentence, work, weight, cues = zip(*sorted(takings), strict=True)
    works = np.unique([0, *work])
    cue, taking = np.array(sorted((cue, row) for row, own in enumerate(cues) for cue in own)).T
    arrays = {
        **poem_rows(works_by_place(snapshot), works),
        "sentence": np.array(sentence, np.uint32),
        "poem": works.searchsorted(work).astype(np.uint16),
        "weight": np.rint(np.sqrt(weight) * SHARE_SCALE).astype(np.uint8),
        "cue": cue.astype(np.uint32),
        "cue_taking": taking.astype(np.uint16),
    }
    save_weights(path, arrays, {})


def _takings(
    snapshot: IndexSnapshot, ranker: ProseRanker, passages: list[Passage], corpora: list[str]
) -> list[tuple[int, int, float, list[int]]]:
    """The checksum of a sentence, the work that it takes, how surely, and by which cues."""
    windows = prose_windows(passages)
    found = prose_candidates(snapshot, windows, corpora, _CANDIDATES).every
    pks, rows = np.unique(found.window, return_inverse=True)
    sources = with_missed_words(snapshot.windows(pks))
    log_odds = log_odds_of(snapshot, ranker, windows, found) + older_than_genji(sources)[rows]
    passage, work = windows["entry"].astype(np.int64)[found.query], sources["work"][rows]
    best = best_of_works(log_odds, passage << 32 | work)
    odds, query = np.exp(log_odds[best] + _ADDED_LOG_ODDS), found.query[best]
    weight = odds / (1 + np.bincount(query, odds)[query])
    best, query, weight = (column[weight >= _LEAST_WEIGHT] for column in (best, query, weight))

    pair, cue = shared_cues(windows[query], sources[rows[best]])
    is_word = kind_of(cue) == CueKind.WORD
    telling = ~is_word | (prose_vocabulary().part_rarity[cue * is_word] > _COMMON_WORD)
    middles = (windows["offset"] + windows["line_end"][:, -1] // 2)[query]
    return [
        (
            _sentence_at(passages[passage[row]], middle),
            int(work[row]),
            share,
            cue[telling & (pair == at)].tolist(),
        )
        for at, (row, middle, share) in enumerate(zip(best, middles, weight.tolist(), strict=True))
    ]


def _sentence_at(passage: Passage, kana: int) -> int:
    ends, checksums = zip(*passage.sentences(), strict=True)
    found: int = checksums[min(bisect_right(ends, passage.reading.starts[kana]), len(ends) - 1)]
    return found
