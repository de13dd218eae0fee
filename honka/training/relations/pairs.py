"""Labelled pairs as windows, and the free labels that the corpora give."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import closest_windows
from honka.engine.results import RELATIONS
from honka.errors import HonkaError
from honka.schema.statements import statements_beside
from honka.training.labels.pairs import TEST_CORPORA, LabelledPair

_SQL = statements_beside(__file__)


class WindowedPairs(NamedTuple):
    """A row for each pair."""

    borrowers: Windows
    sources: Windows
    relation: Column
    """Its place in RELATIONS."""
    sure: Column

    def take(self, rows: Column) -> "WindowedPairs":
        return WindowedPairs(*(column[rows] for column in self))


def free_labels(snapshot: IndexSnapshot) -> Iterator[LabelledPair]:
    """Replies, and the Man'yōshū's lettered versions. Even numbers are kept back, as with every label."""
    corpora = [c.name for c in snapshot.corpora if c.origin == "catalogue" and c.name not in TEST_CORPORA]
    for borrower, source, relation in snapshot.db.execute(_SQL["free_labels"], {"corpora": corpora}):
        if re.search(r"[13579][a-z]?$", borrower):
            yield LabelledPair(borrower, source, relation, True, "free")


def windowed(snapshot: IndexSnapshot, ranker: Ranker, labels: Sequence[LabelledPair]) -> WindowedPairs:
    ids = list({poem for label in labels for poem in label[:2]})
    pk_of: dict[str, int] = dict(
        snapshot.db.execute("SELECT id, pk FROM entry WHERE id = ANY(%s)", [ids]).fetchall()
    )
    if missing := sorted(set(ids) - pk_of.keys()):
        raise HonkaError("training.source_not_loaded", source=missing[0])
    windows = snapshot.windows(snapshot.windows_in(sorted(pk_of.values())))
    entries, starts = np.unique(windows["entry"], return_index=True)
    of_entry = dict(zip(entries.tolist(), np.split(windows, starts[1:]), strict=True))
    borrowers = [of_entry[pk_of[label.borrower]] for label in labels]
    sources = [of_entry[pk_of[label.source]] for label in labels]
    return WindowedPairs(
        *closest_windows(ranker, borrowers, sources),
        np.array([RELATIONS.index(label.relation) for label in labels]),
        np.array([label.sure for label in labels]),
    )
