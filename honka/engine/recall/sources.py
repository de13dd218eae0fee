"""The sources of candidates and their budgets. Adding one means a function and a line in `SOURCES`."""

from collections.abc import Callable
from itertools import repeat
from typing import Literal, NamedTuple

import numpy as np

from honka.encoders.default import DEFAULT
from honka.encoders.protocol import phrases_of_lines
from honka.encoders.store import poems_with_near_lines
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.terms import terms_of
from honka.engine.recall.neighbours import near_vectors
from honka.engine.recall.request import Ranked, Request
from honka.engine.recall.strength import LEAST_STRENGTH, bonuses, strengths

NEAREST_PER_LINE = 16
Use = Literal["search", "scan", "quotes"]


def shared_terms(request: Request, count: int) -> Ranked:
    """The windows that share the most rare words and kana with each query."""
    return strengths(
        request.snapshot, request.queries, request.corpus_prior, request.corpora, request.weigh, count
    )


def near_lines(request: Request, count: int) -> Ranked:
    """The poems whose lines lie nearest to the text's, under the active encoder."""
    snapshot = request.snapshot
    lines = phrases_of_lines(request.reading) if request.reading else []
    nearest = poems_with_near_lines(snapshot.db, lines, NEAREST_PER_LINE, request.corpora)
    windows = snapshot.windows_in([entry for entry, _ in nearest[:count]])
    return repeat((windows, -np.arange(len(windows), dtype=float)), len(request.queries))


def classics(request: Request, count: int) -> Ranked:
    """The best-known poems that share anything with each query. One word may allude to them."""
    snapshot, queries = request.snapshot, request.queries
    windows = snapshot.classics()[: None if request.by_fame else 0]
    for terms, year in zip(terms_of(queries), queries["latest"].tolist(), strict=True):
        table = snapshot.postings(terms)
        shared = snapshot.summed([table[term] for term in terms])[windows]
        bonus = bonuses(snapshot, request.corpus_prior, year, request.corpora)[snapshot.corpus_of[windows]]
        yield windows, np.where(shared >= LEAST_STRENGTH, shared + bonus, -np.inf)


class Source(NamedTuple):
    """A way to find candidates, and how many it gives for each query window in each use."""

    find: Callable[[Request, int], Ranked]
    search: int
    scan: int
    quotes: int


# scanning/changes.py must be able to tell which texts a new poem reaches, so it needs a rule for each source
# that has a budget for a scan or for quotes.
SOURCES = {
    "terms": Source(shared_terms, search=200, scan=40, quotes=60),
    "vectors": Source(near_vectors, search=120, scan=24, quotes=0),
    "lines": Source(near_lines, search=40, scan=0, quotes=0),
    "classics": Source(classics, search=30, scan=0, quotes=0),
}


def budgets(use: Use, total: int | None = None) -> dict[str, int]:
    """The budget of each source that has one, scaled to about `total` if that is given."""
    table = {name: budget for name, source in SOURCES.items() if (budget := getattr(source, use))}
    usual = sum(table.values())
    return {name: -(-budget * (total or usual) // usual) for name, budget in table.items()}


def search_budgets(snapshot: IndexSnapshot, least: int = 0) -> dict[str, int]:
    """Under the shipped encoder, `lines` finds no source that the others miss, and is slow."""
    counts = budgets("search", max(total_budget("search"), least))
    if snapshot.encoder == DEFAULT:
        del counts["lines"]
    return counts


def total_budget(use: Use) -> int:
    return sum(budgets(use).values())
