"""The candidates for verses. A verse shares so little with its source that renown counts as much as words."""

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.recall.candidates import Candidates, as_candidates
from honka.engine.recall.priors import date_prior
from honka.engine.recall.strength import strengths, strongest

FOR_SEARCH = 300
FOR_SCAN = 40
# No more than a scan takes, so that it notices when they change.
_RIVALS = 24
_STRENGTH_PER_RENOWN = 4


def verse_candidates(
    snapshot: IndexSnapshot, verses: Windows, corpora: list[str] | None, count: int
) -> tuple[Candidates, Column]:
    """The strongest so many for each verse with all that tie for the last place, and that last strength."""
    bonus = renown_bonus(snapshot)
    found, floors = [], np.full(len(verses), -np.inf)
    for row, (windows, shared) in enumerate(strengths(snapshot, verses, date_prior, corpora)):
        strength = shared + bonus[windows]
        if len(strength) >= count:
            floors[row] = np.partition(strength, -count)[-count]
        found.append(windows[strongest(strength, max((strength >= floors[row]).sum(), 1))])
    return as_candidates(found), floors


def verse_rivals(snapshot: IndexSnapshot, verses: Windows, corpora: list[str] | None = None) -> Candidates:
    """They come from all corpora, so that a pair's score does not depend on where a search looked."""
    return verse_candidates(snapshot, verses, corpora, _RIVALS)[0]


def renown_bonus(snapshot: IndexSnapshot) -> Column:
    """What each stored window adds to its strength."""
    return _STRENGTH_PER_RENOWN * snapshot.renown()
