"""Labels as the ranker learns from them: each query with the candidates that stage one really returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from honka.engine import recall
from honka.engine.fame import shipped_fame
from honka.engine.matching import Column, Pairs
from honka.engine.priors import lean_to_sources
from honka.engine.query import Query, parse_query
from honka.engine.ranker import Ranker
from honka.engine.ranking import pairs_of
from honka.engine.search import candidates, searchable
from honka.engine.shelf import Shelf
from honka.engine.training.gold import Label
from honka.errors import HonkaError
from honka.progress import track

_GROUPS_IN = "SELECT coalesce(copy_group, pk) FROM entry WHERE corpus = ANY(%s)"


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

    names: list[str]
    groups: list[str]
    """The group of each feature."""
    table: Column
    prior: Column
    found: Column
    """Copy groups."""
    right: NDArray[np.bool_]


def resolve(shelf: Shelf, labels: Sequence[Label]) -> list[Case]:
    """Rows of one set that give one query several sources become one case."""
    cases: dict[tuple[str, str], Case] = {}
    for label in track(labels, "Reading pairs"):
        try:
            query = parse_query(shelf, label.query)
            answers, rejected = (groups_named(shelf, names) for names in (label.sources, label.rejected))
        except HonkaError as error:
            raise HonkaError(f"{label.place}: {error}") from error
        if earlier := cases.get((label.gold_set, query.reading.key)):
            answers, rejected = answers | earlier.answers, rejected | earlier.rejected
        cases[label.gold_set, query.reading.key] = Case(
            label.gold_set, query, answers - set(query.own_groups), rejected
        )
    return list(cases.values())


def corpora_for(shelf: Shelf, answers: Sequence[frozenset[int]], within: Sequence[str]) -> list[str] | None:
    """Where to look: unless told, in the Hachidaishū alone if it holds every source."""
    if within:
        return searchable(shelf, within)
    eight = [corpus.name for corpus in shelf.corpora if corpus.name in shipped_fame().anthologies]
    held = {group for (group,) in shelf.db.execute(_GROUPS_IN, [eight])}
    return eight if len(eight) < len(shelf.corpora) and all(groups <= held for groups in answers) else None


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
    found_groups = shelf.stanzas(found.stanza)["group"]
    other = ~np.isin(found_groups, query.own_groups)
    if case.rejected and not case.answers:
        # Rejecting one source says nothing of the rest.
        other &= np.isin(found_groups, list(case.rejected))
    pairs = pairs_of(shelf, query.stanzas, recall.Candidates(found.query[other], found.stanza[other]))
    return example_of(pairs, case.answers, Ranker)


def example_of(pairs: Pairs, answers: frozenset[int], kind: type[Ranker]) -> Example:
    features = [
        (name, group, column)
        for group, measure in kind.groups.items()
        for name, column in measure(pairs).items()
    ]
    names, groups, columns = map(list, zip(*features, strict=True))
    found = pairs.source["group"]
    return Example(
        names,
        groups,
        np.array(columns, np.float32).T,
        kind.prior(pairs),
        found,
        np.isin(found, list(answers)),
    )


def without(examples: Sequence[Example], group: str | None) -> list[Example]:
    """The same examples with a group of features left out."""
    kept = [place for place, name in enumerate(examples[0].groups) if name != group] if examples else []
    return [
        replace(
            e, names=[e.names[k] for k in kept], groups=[e.groups[k] for k in kept], table=e.table[:, kept]
        )
        for e in examples
    ]
