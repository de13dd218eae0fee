"""Features of shared runs of kana."""

import numpy as np

from honka.engine.index.vocabulary import Vocabulary
from honka.engine.index.window import KANA, RARITY_SCALE, RUN_LENGTHS, SHORTEST_RUN, Column
from honka.engine.rank.matching import Features, WindowPairs, numbered

# Rarities of phrases that about 40, and about 6, of the reference poems have.
_UNCOMMON = 5.5
_RARE = 7.3


def kana_runs(pairs: WindowPairs) -> Features:
    runs = pairs.runs
    pair, rarity = runs.pair, runs.rarity

    # A run that starts inside a word is often an accident, so measure it again from a word's start.
    openings = (
        pairs.borrower.openings[pair] >> runs.borrower_start
        & pairs.source.openings[pair] >> runs.source_start
    )
    skipped = np.bitwise_count((openings & -openings).astype(np.uint64) - 1)
    length = np.maximum(runs.length - skipped, 0)
    start = np.minimum(runs.source_start + skipped, KANA - 1)
    column = np.clip(length, SHORTEST_RUN, RUN_LENGTHS[-1]) - SHORTEST_RUN
    from_word = pairs.source.at("rarity", pair, start, column) / RARITY_SCALE * (length >= SHORTEST_RUN)
    covered = np.bitwise_count(pairs.run_masks[1]).astype(np.float32)
    return {
        **numbered("run_rarity", pairs.largest(pair, rarity, 2)),
        "longest_run": np.log(pairs.largest(pair, runs.length)[0].clip(2)),
        "runs": pairs.total(pair, rarity),
        "uncommon_runs": pairs.total(pair, (rarity - _UNCOMMON).clip(0)),
        "rare_runs": pairs.total(pair, (rarity - _RARE).clip(0)),
        "runs_by_length": np.sqrt(pairs.total(pair, rarity * (runs.length - 2))),
        "kana_in_runs": np.sqrt(covered),
        "kana_past_a_line": (covered - 9).clip(0, 5),
        "uncommon_runs_from_a_word": pairs.total(pair, (from_word - _UNCOMMON).clip(0)),
    }


def kana_bigrams(pairs: WindowPairs, vocabulary: Vocabulary | None = None) -> Features:
    """Two kana catch what longer runs and the segmenter miss: short words, stems and puns."""
    rarity = (vocabulary or pairs.vocabulary).bigram_rarity
    borrower, source = pairs.borrower, pairs.source
    held = np.zeros((len(borrower.windows), len(rarity)), bool)
    held[np.arange(len(held))[:, None], borrower.field("bigram")] = True
    mine, theirs = (rarity.take(side.field("bigram")) for side in (borrower, source))
    shared = theirs.take(source.rows, 0) * held.take(
        source["bigram"] + (borrower.rows * len(rarity))[:, None]
    )
    lengths = np.sqrt(_squared(mine)[borrower.rows] * _squared(theirs)[source.rows])
    return {
        "bigrams": np.einsum("pk->p", shared),
        "uncommon_bigrams": np.sqrt(np.einsum("pk->p", np.maximum(shared - 4, 0))),
        "bigram_cosine": _squared(shared) / lengths.clip(1),
    }


def _squared(rows: Column) -> Column:
    sums: Column = np.einsum("pk,pk->p", rows, rows)
    return sums
