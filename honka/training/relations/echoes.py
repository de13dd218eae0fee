"""Counting each poem's standing: the borrowers that a model finds for it in the whole catalogue."""

from collections.abc import Iterator

import numpy as np

from honka.engine.index.places import place_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import LINES, Column, Windows
from honka.engine.rank.network import HONKA, RelationModel
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import aligned, rank
from honka.engine.rank.relations import relate
from honka.engine.rank.standing import SCALE, Standing, lines_taken
from honka.engine.recall.candidates import by_terms
from honka.engine.recall.priors import source_prior
from honka.progress import track
from honka.training.relations.pairs import TEST_CORPORA

_BATCH = 250
_CANDIDATES = 48
_SHORTLIST = 6
_BORROWERS = """
    SELECT work FROM entry JOIN corpus ON name = corpus
    WHERE form = 'waka' AND origin = 'catalogue' AND corpus.year < 1500
    GROUP BY work HAVING NOT bool_or(corpus = ANY(%s)) ORDER BY work
"""
# Descending, so that of a poem's lettered versions the first is the last to claim their place.
_IDS = """
    SELECT id, work FROM entry JOIN corpus ON name = corpus
    WHERE form = 'waka' AND origin = 'catalogue' ORDER BY id DESC
"""


def likely_pairs(
    snapshot: IndexSnapshot, ranker: Ranker, model: RelationModel
) -> Iterator[tuple[Windows, Windows, Column]]:
    """Each classical poem's best sources, some at a time, with the probability of each relation."""
    works = [work for (work,) in snapshot.db.execute(_BORROWERS, [list(TEST_CORPORA)])]
    for start in track(range(0, len(works), _BATCH), "Counting borrowers"):
        queries = snapshot.windows(snapshot.windows_in(works[start : start + _BATCH]))
        queries = queries[~queries["variant"]]
        best = rank(
            snapshot, ranker, queries, by_terms(snapshot, queries, _CANDIDATES, source_prior), _SHORTLIST
        )
        yield best.query, best.found, relate(snapshot, ranker, best.query, best.found, model).probabilities


def count_standing(snapshot: IndexSnapshot, found: Iterator[tuple[Windows, Windows, Column]]) -> Standing:
    """The largest share is left out of each sum, so that no pair is the evidence for itself."""
    work_of = {place_of(poem): work for poem, work in snapshot.db.execute(_IDS)}
    [(last,)] = snapshot.db.execute("SELECT max(pk) FROM entry")
    total, largest = np.zeros((2, last + 1, 1 + LINES))
    for borrowers, sources, probabilities in found:
        shares = (
            probabilities[:, [HONKA]] * np.c_[np.ones(len(sources)), lines_taken(aligned(borrowers, sources))]
        )
        np.add.at(total, sources["work"], shares)
        np.maximum.at(largest, sources["work"], shares)
    echoes = np.rint(np.log1p(total - largest) * SCALE).clip(0, 255).astype(np.uint8)
    places = [0, *sorted(place for place, work in work_of.items() if place and echoes[work].any())]
    return Standing(np.array(places), echoes[[0, *(work_of[place] for place in places[1:])]])
