"""A borrower's candidates and their scores, kept so that no pair is scored twice."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from honka.engine.matching import Column
from honka.schema.statements import Connection

CANDIDATE = np.dtype(
    [
        ("part", "<u2"),  # which of the borrower's stanzas
        ("stanza", "<i4"),
        ("entry", "<i4"),  # the stanza's poem, since a stanza's pk may be used again
        ("log_odds", "<f4"),
    ]
)
Remembered = NDArray[Any]
_GONE = np.iinfo(np.int64).max


def revisions_of(db: Connection, entries: Column) -> NDArray[np.int64]:
    """The load that last changed each of these texts. One that is gone is later than any."""
    distinct, rows = np.unique(entries, return_inverse=True)
    statement = "SELECT pk, revision FROM entry JOIN unnest(%b::integer[]) AS pk USING (pk)"
    known = dict(db.execute(statement, [distinct.tolist()], binary=True, prepare=False).fetchall())
    return np.array([known.get(pk, _GONE) for pk in distinct.tolist()], np.int64)[rows]


def unpacked(packed: list[bytes]) -> tuple[Remembered, NDArray[np.intp]]:
    """The candidates of several borrowers, and which of them each belongs to."""
    owners = np.repeat(np.arange(len(packed)), [len(each) // CANDIDATE.itemsize for each in packed])
    return np.frombuffer(b"".join(packed), CANDIDATE), owners
