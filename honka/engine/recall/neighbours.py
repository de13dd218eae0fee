"""The windows whose vectors lie nearest to a query's: from pgvector, or for a scan exactly from NumPy."""

from collections.abc import Iterator

import numpy as np
from pgvector import HalfVector

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.vectors import PRODUCT_PER_COSINE, Vectors, window_encoder
from honka.engine.index.window import Column
from honka.engine.recall.priors import CorpusPrior, date_prior
from honka.engine.recall.request import Ranked, Request

_PRODUCT_PER_LOG_ODDS = 0.05 * PRODUCT_PER_COSINE
# A corpus that is this unlikely to hold an older poem is left to the other sources.
_LEAST_LOG_ODDS = -3.0
_CHUNK = 4096
_NEAREST = "SELECT * FROM nearest_windows(%s::text::halfvec, %s::integer, %s::text[], %s::float8[])"


def near_vectors(request: Request, count: int) -> Ranked:
    snapshot = request.snapshot
    queries = window_encoder().as_queries(request.queries, standing=request.by_fame)
    # A vector's standing already counts its anthology.
    prior = date_prior if request.by_fame else request.corpus_prior
    bonuses = vector_bonuses(snapshot, prior, request.queries["latest"], request.corpora)
    return (_exact if request.exact else _from_pgvector)(snapshot, queries, bonuses, count)


def vector_bonuses(
    snapshot: IndexSnapshot, corpus_prior: CorpusPrior, years: Column, corpora: list[str] | None
) -> Column:
    """For each year, what each corpus adds to an inner product. Minus infinity rules one out."""
    distinct, rows = np.unique(years, return_inverse=True)
    odds = np.array([[corpus_prior(each, year) for each in snapshot.corpora] for year in distinct.tolist()])
    wanted = np.array([corpora is None or each.name in corpora for each in snapshot.corpora])
    return np.where(wanted & (odds > _LEAST_LOG_ODDS), np.rint(odds * _PRODUCT_PER_LOG_ODDS), -np.inf)[rows]


def products(queries: Vectors, sources: Vectors) -> Iterator[tuple[int, Column]]:
    """The inner products with some sources at a time, and the place of the first of those."""
    left = queries.astype(np.float32)
    for start in range(0, len(sources), _CHUNK):
        yield start, left @ sources[start : start + _CHUNK].astype(np.float32).T


def _from_pgvector(snapshot: IndexSnapshot, queries: Vectors, bonuses: Column, count: int) -> Ranked:
    names = np.array([corpus.name for corpus in snapshot.corpora])
    for query, bonus in zip(queries, bonuses, strict=True):
        wanted = bonus > -np.inf
        arguments = HalfVector(query).to_text(), count, names[wanted].tolist(), bonus[wanted].tolist()
        found: Column = np.array(snapshot.db.execute(_NEAREST, arguments, binary=True).fetchall()).reshape(
            -1, 2
        )
        yield found[:, 0].astype(np.intp), found[:, 1]


def _exact(snapshot: IndexSnapshot, queries: Vectors, bonuses: Column, count: int) -> Ranked:
    kept = np.zeros(0, [("query", np.intp), ("window", np.intp), ("strength", float)])
    floors = np.full(len(queries), -np.inf)
    for corpus, bonus in zip(snapshot.corpora, bonuses.T, strict=True):
        asking = np.flatnonzero(bonus > -np.inf)
        if not len(asking):
            continue
        pks, sources = snapshot.vectors(corpus.name)
        for start, table in products(queries[asking], sources):
            least = floors[asking] - bonus[asking]
            if least.min() == -np.inf and table.shape[1] > count:
                least = np.maximum(least, np.partition(table, -count)[:, -count])
            rows, columns = np.divmod(
                np.flatnonzero(table >= least.astype(np.float32)[:, None]), table.shape[1]
            )
            new = np.zeros(len(rows), kept.dtype)
            new["query"], new["window"] = asking[rows], pks[start + columns]
            new["strength"] = table[rows, columns] + bonus[new["query"]]
            kept = _pruned(np.concatenate([kept, new]), floors, count)
    for found in np.split(kept, kept["query"].searchsorted(np.arange(1, len(queries)))):
        yield found["window"], found["strength"]


def _pruned(found: Column, floors: Column, count: int) -> Column:
    """Each query's strongest, in order. `floors` is raised to the strength of the weakest."""
    found = found.take(np.argsort(found["query"] * 2.0**24 - found["strength"]))
    query = found["query"].copy()
    last = np.arange(len(found)) - query.searchsorted(query) == count - 1
    floors[query[last]] = found["strength"][last]
    return found.compress(found["strength"] >= floors[query])
