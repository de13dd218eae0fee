"""Learns which poems a pair of words stands for, from the other words of the later poems that use it.

The users of each pair are a mixture: some draw on one of the older poems that have it, and so have more of
that poem's words than chance would give. Neither fame nor the exact wording plays a part, and no label.
"""

from pathlib import Path

import numpy as np

from honka.engine.index.cues import CueKind, cues_of, kind_of, matches, words_of_pairs
from honka.engine.index.key_phrases import SHARE_SCALE
from honka.engine.index.verse_counts import LAST_CLASSIC
from honka.engine.index.window import KANA, Column, Windows
from honka.model_files import save_weights
from honka.training.reference.key_phrases import poem_rows, without_largest

_FEWEST_USERS, _MOST_HOLDERS = 4, 15
# The chance that a poem which draws on another takes any one of its other words.
_TAKEN = 0.12
_ROUNDS = 15
_PRIOR_TAKERS, _PRIOR_OTHERS = 0.1, 3.0
_LEAST_TAKERS, _LEAST_SHARE = 2.0, 0.05
_CHUNK = 20_000


def build_word_pairs(poems: Windows, work_of: dict[int, int], path: Path) -> None:
    """`poems` holds one copy of each of the catalogue's, and `work_of` the work at each place."""
    poems = poems[poems["whole_length"] <= KANA]
    cues = cues_of(poems, apart=1)
    order = np.flatnonzero(kind_of(cues.code) == CueKind.PAIR)
    order = order[np.argsort(cues.code[order], kind="stable")]
    poem, code = cues.window[order], cues.code[order]
    codes, cue, users = np.unique(code, return_inverse=True, return_counts=True)
    is_old = poems["year"][poem] <= LAST_CLASSIC
    wanted = (users >= _FEWEST_USERS) & (np.bincount(cue, is_old) <= _MOST_HOLDERS)
    holders = np.flatnonzero(is_old & wanted[cue])
    use, held = matches(cue, cue[holders])
    later = poems["year"][poem[use]] > poems["year"][poem[holders[held]]]
    use, held = use[later], held[later]

    ratio = _likelihood_ratios(poems["part"], poem[use], poem[holders[held]], code[use])
    shares = np.zeros(len(use))
    for _ in range(_ROUNDS):
        taking = np.bincount(cue[use], shares, len(codes))
        takers = np.bincount(held, shares, len(holders))[held] - shares
        odds = ratio * (takers + _PRIOR_TAKERS) / ((users - taking)[cue[use]] + _PRIOR_OTHERS)
        shares = odds / (1 + np.bincount(use, odds)[use])

    takers = without_largest(held, shares)
    share = takers / (users[cue[holders[: len(takers)]]] + _PRIOR_OTHERS)
    kept = np.flatnonzero((takers >= _LEAST_TAKERS) & (share >= _LEAST_SHARE))
    work = poems["work"][poem[holders[kept]]]
    works = np.unique(np.r_[0, work])
    arrays = {
        **poem_rows(work_of, works),
        "cue": code[holders[kept]].astype(np.uint32),
        "cue_poem": works.searchsorted(work).astype(np.uint16),
        "cue_share": np.rint(np.sqrt(share[kept]) * SHARE_SCALE).astype(np.uint8),
    }
    save_weights(path, arrays, {})


def _likelihood_ratios(parts: Column, user: Column, holder: Column, cue: Column) -> Column:
    """How much likelier the user's words are if it draws on the holder, leaving the pair itself aside."""
    chance = np.bincount(parts.ravel()).clip(1) / len(parts)
    if_shared = np.log1p(_TAKEN / (1 - _TAKEN) / chance)
    ratios = []
    for start in range(0, len(user), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        theirs, (first, second) = parts[holder[chunk]], words_of_pairs(cue[chunk, None])
        other = (theirs > 0) & (theirs != first) & (theirs != second)
        shared = (theirs[:, :, None] == parts[user[chunk]][:, None, :]).any(2)
        ratios.append(np.exp(((np.log1p(-_TAKEN) + shared * if_shared[theirs]) * other).sum(1)))
    return np.concatenate(ratios)
