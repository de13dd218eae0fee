"""A borrower's other likely sources. A third poem that has the same words may explain both of a pair."""

from typing import NamedTuple

import numpy as np

from honka.engine.index.cues import matches
from honka.engine.index.dates import DATE_FIELDS, DATE_NAMES, Density, density, probability_of_lead
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.matching import Features, WindowPairs
from honka.engine.rank.ranking import chunks_of_pairs
from honka.engine.rank.standing import Standing
from honka.engine.recall.candidates import Candidates

RIVAL_CANDIDATES = 24
"""No more than a scan takes from the n-gram index, so that it notices when they change."""
_KEPT = 10
_ABSENT = -12.0
_MOST_OF_IT = 0.6


class RivalCandidates(NamedTuple):
    """They come from all corpora, so that a pair's score does not depend on where a search looked."""

    borrowers: Windows
    candidates: Candidates
    log_odds: Column

    def of(self, borrowers: Windows) -> "RivalCandidates":
        """For some of the same windows, which must be in the order of their poems and offsets."""
        own, wanted = (
            each["entry"].astype(np.int64) << 32 | each["offset"] for each in (self.borrowers, borrowers)
        )
        rows, found = matches(own.searchsorted(wanted), self.candidates.query)
        return RivalCandidates(
            borrowers, Candidates(rows, self.candidates.window[found]), self.log_odds[found]
        )


class Rivals(NamedTuple):
    """Each array has a row for each borrower's window, and a column for each rival, best first."""

    entry: Column
    work: Column
    """0 where there are too few."""
    log_odds: Column
    taken: Column
    """A bit for each kana of the borrower that the rival has too."""
    standing: Column
    density: Density

    def take(self, rows: Column) -> "Rivals":
        *tables, dates = self
        entry, work, log_odds, taken, standing = (table.take(rows, 0) for table in tables)
        return Rivals(entry, work, log_odds, taken, standing, dates.take(rows))


def best_rivals(snapshot: IndexSnapshot, standing: Standing, among: RivalCandidates) -> Rivals:
    borrowers, candidates, log_odds = among
    found = snapshot.windows(candidates.window)
    order = np.lexsort((found["entry"], -log_odds, candidates.query))
    order = order[found["work"][order] != borrowers["work"][candidates.query[order]]]
    works = candidates.query[order] << 32 | found["work"][order]
    order = order[np.sort(np.unique(works, return_index=True)[1])]
    rows = candidates.query[order]
    columns = np.arange(len(rows)) - rows.searchsorted(rows)
    order, rows, columns = (each[columns < _KEPT] for each in (order, rows, columns))

    found, taken = found.take(order), np.zeros(len(order), np.int64)
    for chunk, pairs in chunks_of_pairs(snapshot, borrowers, candidates.take(order)):
        taken[chunk] = pairs.shared_masks[0]

    def table(values: Column, absent: float = 0) -> Column:
        filled = np.full((len(borrowers), _KEPT), absent, values.dtype)
        filled[rows, columns] = values
        return filled

    return Rivals(
        table(found["entry"]),
        table(found["work"]),
        table(log_odds[order].clip(_ABSENT), _ABSENT),
        table(taken),
        table(standing.of(found["place"])[:, 0]),
        density(table(found[DATE_NAMES].astype(DATE_FIELDS))),
    )


def against_rivals(
    pairs: WindowPairs, log_odds: Column, standing: Column, rivals: Rivals
) -> tuple[Features, Column]:
    """The features, and for each pair the pk of an older poem that explains it, or 0."""
    other = (rivals.work > 0) & (rivals.work != pairs.source["work"][:, None])
    odds = np.where(other, rivals.log_odds, _ABSENT)
    best = -np.sort(-odds)
    taken = pairs.shared_masks[0][:, None]
    covers = other * np.bitwise_count(rivals.taken & taken) / np.bitwise_count(taken).clip(1)
    covering = covers >= _MOST_OF_IT
    older = probability_of_lead(rivals.density, Density(*(each[..., None] for each in pairs.source.density)))
    older[np.isnan(older)] = 0.5
    likely = np.exp(-np.logaddexp(0, -odds))
    explains = covers * older * np.sqrt(likely)
    unmatched = taken[:, 0] & ~np.bitwise_or.reduce(rivals.taken * (other & (older > 0.5)), 1)
    features = {
        "best_rival": best[:, 0],
        "third_rival": best[:, 2],
        "eighth_rival": best[:, 7],
        "lead": np.arcsinh(log_odds.clip(_ABSENT) - best[:, 0]),
        "rivals_ahead": np.log1p((odds > log_odds[:, None]).sum(1)),
        "most_covered": covers.max(1),
        "most_covered_by_older": (covers * older).max(1),
        "explained_by_older": explains.max(1),
        "explained_by_likelier": (covers * (odds > log_odds[:, None])).max(1),
        "explained_by_better_known": (covers * (rivals.standing - standing[:, None]).clip(0)).max(1),
        "older_rivals_with_it": np.log1p((covering * older).sum(1)),
        "later_rivals_with_it": np.log1p((covering * (1 - older)).sum(1)),
        "kana_in_no_older_rival": np.sqrt(np.bitwise_count(unmatched).astype(float)),
        "standing_of_rivals": (likely * rivals.standing).max(1),
    }
    third = np.where(covering & (older > 0.5) & (odds > log_odds[:, None] - 1), explains, 0)
    return features, np.take_along_axis(rivals.entry * (third > 0), third.argmax(1)[:, None], 1)[:, 0]
