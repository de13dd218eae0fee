"""The candidates for verses. A verse shares so little with its source that renown counts as much as words."""

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.recall.priors import date_prior
from honka.engine.recall.strength import strengths
from honka.engine.recall.strongest import Strongest

FOR_SEARCH = 300
FOR_SCAN = 40
_STRENGTH_PER_RENOWN = 4


def strongest_for_verses(
    snapshot: IndexSnapshot, borrowers: Windows, corpora: list[str] | None, count: int
) -> Strongest:
    bonus = renown_bonus(snapshot)
    found = strengths(snapshot, borrowers, date_prior, corpora)
    return Strongest.of(((windows, shared + bonus[windows]) for windows, shared in found), count)


def renown_bonus(snapshot: IndexSnapshot) -> Column:
    """What each stored window adds to its strength."""
    return _STRENGTH_PER_RENOWN * snapshot.renown()
