"""Labels as the ranker learns from them: each query with the candidates that stage one really returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from honka.engine import recall
from honka.engine.features.table import GROUPS
from honka.engine.matching import Column, Features
from honka.engine.priors import lean_to_sources, order_log_odds
from honka.engine.query import Query, parse_query
from honka.engine.ranking import pairs_of
from honka.engine.search import candidates
from honka.engine.shelf import Shelf
from honka.engine.training.gold import Label
from honka.errors import HonkaError
from honka.progress import track


@dataclass(frozen=True)
class Case:
    """A label, found in the database."""

    gold_set: str
    query: Query
    answers: frozenset[int]
    """The copy groups of its sources."""
    rejected: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Example:
    """A row for each candidate of one query."""

    groups: dict[str, Features]
    fame: Column
    order: Column
    found: Column
    """Copy groups."""
    right: NDArray[np.bool_]


def resolve(shelf: Shelf, labels: Sequence[Label]) -> list[Case]:
    cases = []
    for label in track(labels, "Reading pairs"):
        try:
            query = parse_query(shelf, label.query)
            answers, rejected = (groups_named(shelf, names) for names in (label.sources, label.rejected))
        except HonkaError as error:
            raise HonkaError(f"{label.place}: {error}") from error
        cases.append(Case(label.gold_set, query, answers - set(query.own_groups), rejected))
    return cases


def groups_named(shelf: Shelf, names: Sequence[str]) -> frozenset[int]:
    groups: set[int] = set()
    for name in names:
        own = parse_query(shelf, name).own_groups
        if not own:
            raise HonkaError(
                f"The source {name[:40]} is not a loaded poem. Give its id, or load it with `honka ingest`."
            )
        groups.update(own)
    return frozenset(groups)


def examples_of(
    shelf: Shelf, cases: Sequence[Case], corpora: list[str] | None, lean: recall.Lean = lean_to_sources
) -> list[Example]:
    return [_example(shelf, case, corpora, lean) for case in track(cases, "Finding candidates")]


def _example(shelf: Shelf, case: Case, corpora: list[str] | None, lean: recall.Lean) -> Example:
    query = case.query
    found = candidates(shelf, query, corpora, 1, lean)
    other = ~np.isin(shelf.stanzas(found.stanza)["group"], query.own_groups)
    pairs = pairs_of(shelf, query.stanzas, recall.Candidates(found.query[other], found.stanza[other]))
    source = pairs.source
    return Example(
        {name: group(pairs) for name, group in GROUPS.items()},
        source["fame"].astype(np.float32),
        order_log_odds(pairs.borrower["year"], source["year"], source["composed"]),
        source["group"],
        np.isin(source["group"], list(case.answers)),
    )


def without(examples: Sequence[Example], *parts: str) -> list[Example]:
    """The same examples with groups of features, or "fame", left out."""
    return [
        replace(
            example,
            groups={name: features for name, features in example.groups.items() if name not in parts},
            fame=example.fame * ("fame" not in parts),
        )
        for example in examples
    ]
