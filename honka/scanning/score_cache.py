"""A borrower's candidates and their scores, kept so that no pair is scored twice."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import log_odds_of
from honka.engine.recall.candidates import Candidates
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
CANDIDATE = np.dtype(
    [
        ("part", "<u2"),  # which of the borrower's windows
        ("window", "<i4"),
        ("entry", "<i4"),  # the window's poem, since a window's pk may be used again
        ("log_odds", "<f4"),
    ]
)
Records = NDArray[Any]
_GONE = np.iinfo(np.int64).max


def score_what_is_new(
    snapshot: IndexSnapshot,
    ranker: Ranker,
    queries: Windows,
    candidates: Candidates,
    owners: Column,
    comparison: int,
) -> tuple[Column, dict[int, bytes]]:
    """The candidates' log odds, and each borrower's candidates packed for the table `scanned`.

    `owners` holds the pk of each query window's text, in ascending order.
    """
    records = np.zeros(len(candidates.query), CANDIDATE)
    pks, rows = np.unique(candidates.window, return_inverse=True)
    records["part"] = (np.arange(len(owners)) - owners.searchsorted(owners))[candidates.query]
    records["window"], records["entry"] = candidates.window, snapshot.windows(pks)["entry"][rows]
    borrowers = owners[candidates.query]

    log_odds = _cached_log_odds(snapshot.db, comparison, ranker.version, borrowers, records)
    new = np.flatnonzero(np.isnan(log_odds))
    # Pairs with one source lie together, so that the ranker prepares each source once.
    new = new[np.argsort(candidates.window[new], kind="stable")]
    log_odds[new] = log_odds_of(snapshot, ranker, queries, candidates.take(new))
    records["log_odds"] = log_odds
    return log_odds, packed_by_owner(records, borrowers, np.unique(owners))


def packed_by_owner(records: Records, owners: Column, texts: Column) -> dict[int, bytes]:
    pieces = np.split(records, owners.searchsorted(texts[1:]))
    return {text: piece.tobytes() for text, piece in zip(texts.tolist(), pieces, strict=False)}


def unpacked(
    packed: tuple[bytes, ...], layout: np.dtype[Any] = CANDIDATE
) -> tuple[Records, NDArray[np.intp]]:
    """The records of several borrowers, and which of them each belongs to."""
    owners = np.repeat(np.arange(len(packed)), [len(each) // layout.itemsize for each in packed])
    return np.frombuffer(b"".join(packed), layout), owners


def _cached_log_odds(
    db: Connection, comparison: int, model: str, borrowers: Column, records: Records
) -> Column:
    """The log odds that earlier scans gave these candidates, or NaN where either text is new or changed."""
    wanted = np.unique(borrowers)
    rows = db.execute(_SQL["cached"], [comparison, model, wanted.tolist()], binary=True, prepare=False)
    log_odds = np.full(len(records), np.nan)
    if not rows.rowcount:
        return log_odds
    entries, revisions, packed = zip(*rows, strict=True)
    old, owners = unpacked(packed)
    unchanged = _revisions_of(db, old["entry"]) <= np.array(revisions)[owners]
    old, old_borrowers = old[unchanged], np.array(entries)[owners[unchanged]]

    def keys(of: Column, candidates: Records) -> Column:
        joined: Column = (wanted.searchsorted(of) << 16 | candidates["part"]) << 32 | candidates["window"]
        return joined

    _, here, there = np.intersect1d(keys(borrowers, records), keys(old_borrowers, old), return_indices=True)
    same = records["entry"][here] == old["entry"][there]
    log_odds[here[same]] = old["log_odds"][there[same]].astype(float).round(3)
    return log_odds


def _revisions_of(db: Connection, entries: Column) -> NDArray[np.int64]:
    """The load that last changed each of these texts. One that is gone is later than any."""
    distinct, rows = np.unique(entries, return_inverse=True)
    found = db.execute(_SQL["revisions"], [distinct.tolist()], binary=True, prepare=False)
    known: dict[int, int] = dict(found.fetchall())
    return np.array([known.get(pk, _GONE) for pk in distinct.tolist()], np.int64)[rows]
