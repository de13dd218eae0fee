"""The windows whose vectors lie nearest to a query's: from pgvector, or exactly from NumPy."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from pgvector import HalfVector

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vectors import DIMENSIONS, PRODUCT_PER_COSINE, Vectors, window_encoder
from honka.engine.index.window import Column
from honka.engine.recall.priors import CorpusPrior, date_prior
from honka.engine.recall.request import Ranked, Request
from honka.engine.recall.strongest import Strongest

_PRODUCT_PER_LOG_ODDS = 0.05 * PRODUCT_PER_COSINE
# A corpus that is this unlikely to hold an older poem is left to the other sources.
_LEAST_LOG_ODDS = -3.0
_CHUNK = 1024
_WAITING_PER_PLACE = 2
_NEAREST = "SELECT * FROM nearest_windows(%s::text::halfvec, %s::integer, %s::text[], %s::float8[])"


def near_vectors(request: Request, count: int) -> Ranked:
    snapshot = request.snapshot
    queries = window_encoder().as_queries(request.queries, standing=request.by_fame)
    # A vector's standing already counts its anthology.
    prior = date_prior if request.by_fame else request.corpus_prior
    bonuses = vector_bonuses(snapshot, prior, request.queries["latest"], request.corpora)
    if request.for_scan:
        return _exact(snapshot, halved(queries), bonuses, count)
    if snapshot.is_small_and_busy:
        return _exact(snapshot, queries, bonuses, count)
    return _from_pgvector(snapshot, queries, bonuses, count)


def vector_bonuses(
    snapshot: IndexSnapshot, corpus_prior: CorpusPrior, years: Column, corpora: list[str] | None
) -> Column:
    """For each year, what each corpus adds to an inner product. Minus infinity rules one out."""
    distinct, rows = np.unique(years, return_inverse=True)
    odds = np.array([[corpus_prior(each, year) for each in snapshot.corpora] for year in distinct.tolist()])
    wanted = np.array([corpora is None or each.name in corpora for each in snapshot.corpora])
    return np.where(wanted & (odds > _LEAST_LOG_ODDS), np.rint(odds * _PRODUCT_PER_LOG_ODDS), -np.inf)[rows]


def halved(vectors: Vectors) -> Column:
    """The last half of each, with its wording counted twice. A scan loses few pairs by it, and saves much."""
    half = vectors[:, DIMENSIONS // 2 :].astype(np.float32)
    half[:, :-1] *= 2
    return half


def products(queries: Column, sources: Vectors) -> Iterator[tuple[int, Column]]:
    """The inner products with the ends of some sources at a time, and the place of the first of those."""
    left = queries.astype(np.float32)
    for start in range(0, len(sources), _CHUNK):
        yield start, left @ sources[start : start + _CHUNK, -left.shape[1] :].astype(np.float32).T


def _from_pgvector(snapshot: IndexSnapshot, queries: Vectors, bonuses: Column, count: int) -> Ranked:
    names = np.array([corpus.name for corpus in snapshot.corpora])
    for query, bonus in zip(queries, bonuses, strict=True):
        wanted = bonus > -np.inf
        arguments = HalfVector(query).to_text(), count, names[wanted].tolist(), bonus[wanted].tolist()
        found: Column = np.array(snapshot.db.execute(_NEAREST, arguments, binary=True).fetchall()).reshape(
            -1, 2
        )
        yield found[:, 0].astype(np.intp), found[:, 1]


def _exact(snapshot: IndexSnapshot, queries: Column, bonuses: Column, count: int) -> Ranked:
    found = [(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))]
    floors, waiting = np.full(len(queries), -np.inf), 0
    for corpus, bonus in zip(snapshot.corpora, bonuses.T, strict=True):
        asking = np.flatnonzero(bonus > -np.inf)
        if not len(asking):
            continue
        pks, sources = snapshot.vectors(corpus.name)
        for start, table in products(queries[asking], sources):
            least = floors[asking] - bonus[asking]
            if least.min() == -np.inf and table.shape[1] > count:
                least = np.maximum(least, np.partition(table, -count)[:, -count])
                floors[asking] = least + bonus[asking]
            places = (table >= least.astype(np.float32)[:, None]).ravel().nonzero()[0]
            rows, columns = np.divmod(places, table.shape[1])
            found.append((asking[rows], pks[start + columns], table.take(places) + bonus[asking[rows]]))
            waiting += len(places)
            if waiting > _WAITING_PER_PLACE * count * len(queries):
                kept = _strongest(found, len(queries), count)
                found, floors, waiting = [kept[:3]], kept.floors, 0
    kept = _strongest(found, len(queries), count)
    # As in pgvector, the lower pk comes first among equals.
    for start, end in pairwise(kept.query.searchsorted(np.arange(len(queries) + 1)).tolist()):
        order = start + kept.window[start:end].argsort()
        yield kept.window[order], kept.strength[order]


def _strongest(found: list[tuple[Column, Column, Column]], queries: int, count: int) -> Strongest:
    query, window, strength = map(np.concatenate, zip(*found, strict=True))
    return Strongest.among(query, window, strength, queries, count)
