"""Counting each poem's standing: the borrowers that a model finds for it in the whole catalogue."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from honka.engine.index.places import place_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column, Windows
from honka.engine.rank.network import HONKA, RelationModel
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import aligned, rank
from honka.engine.rank.relations import relate
from honka.engine.rank.standing import SCALE, WORD_BITS, Standing, lines_taken, rows_in
from honka.engine.recall.candidates import by_terms
from honka.engine.recall.priors import source_prior
from honka.progress import track
from honka.schema.statements import statements_beside
from honka.training.labels.pairs import TEST_CORPORA
from honka.training.reference.key_phrases import without_largest

_BATCH = 250
_CANDIDATES = 48
_SHORTLIST = 6
_SQL = statements_beside(__file__)


def likely_pairs(
    snapshot: IndexSnapshot, ranker: Ranker, model: RelationModel
) -> Iterator[tuple[Windows, Windows, Column]]:
    """Each classical poem's best sources, some at a time, with the probability of each relation."""
    works = [work for (work,) in snapshot.db.execute(_SQL["borrowers"], [list(TEST_CORPORA)])]
    for start in track(range(0, len(works), _BATCH), "Counting borrowers"):
        queries = snapshot.windows(snapshot.windows_in(works[start : start + _BATCH]))
        queries = queries[~queries["variant"]]
        best = rank(
            snapshot, ranker, queries, by_terms(snapshot, queries, _CANDIDATES, source_prior), _SHORTLIST
        )
        yield (
            best.query,
            best.found,
            relate(snapshot, ranker, aligned(best.query, best.found), model).probabilities,
        )


def count_standing(snapshot: IndexSnapshot, found: Iterable[tuple[Windows, Windows, Column]]) -> Standing:
    uses = np.zeros(1 << WORD_BITS, np.int64)
    by_poem, by_word = [], []
    for borrowers, sources, probabilities in found:
        pairs = aligned(borrowers, sources)
        honka, works = probabilities[:, HONKA], sources["work"].astype(np.int64)
        by_poem.append((works, honka[:, None] * np.c_[np.ones(len(works)), lines_taken(pairs)]))
        by_word.append(
            (works[pairs.parts.pair] << WORD_BITS | pairs.parts.word, honka[pairs.parts.pair, None])
        )
        np.add.at(uses, borrowers["part"][np.unique(borrowers["entry"], return_index=True)[1]], 1)
    (works, of_works), (codes, of_words) = _summed(by_poem), _summed(by_word)

    work_of = {place_of(poem): work for poem, work in snapshot.db.execute(_SQL["ids"])}
    places = np.array([0, *sorted(work_of.keys() - {0})])
    rows = rows_in(works, np.array([work_of.get(place, 0) for place in places]))
    kept = np.r_[0, np.flatnonzero(rows)]
    places, rows = places[kept], rows[kept]
    # Copies have places of their own, and each gets the words of their work.
    starts, ends = (codes.searchsorted((works[rows] + step) << WORD_BITS) for step in (0, 1))
    words = np.concatenate(list(map(np.arange, starts, ends)))
    owners = np.repeat(np.arange(len(places)), ends - starts)
    return Standing(
        places,
        of_works[rows],
        owners << WORD_BITS | codes[words] % (1 << WORD_BITS),
        of_words[words, 0],
        np.trim_zeros(uses, "b").astype(np.int32),
    )


def _summed(parts: Sequence[tuple[Column, Column]]) -> tuple[Column, Column]:
    """The keys that have any borrowers, after a 0 that has none, and their counts as bytes."""
    keys, shares = map(np.concatenate, zip(*parts, strict=True))
    keys, rows = np.unique(np.r_[0, keys], return_inverse=True)
    sums = np.column_stack([without_largest(rows[1:], column) for column in shares.T])
    counts = np.rint(np.log1p(sums) * SCALE).clip(0, 255).astype(np.uint8)
    kept = counts.any(1) | (keys == 0)
    return keys[kept], counts[kept]
