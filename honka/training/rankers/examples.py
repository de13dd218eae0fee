"""Labels as the ranker learns from them: each query with the candidates that stage one really returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.fame import shipped_fame
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.query import Query, parse_query
from honka.engine.rank.matching import WindowPairs
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.ranking import pairs_of
from honka.engine.recall.candidates import Candidates, recall
from honka.engine.recall.priors import CorpusPrior, source_prior
from honka.engine.search import searchable
from honka.errors import HonkaError, at_place
from honka.progress import track
from honka.training.gold import Label

_WORKS_IN = "SELECT work FROM entry WHERE corpus = ANY(%s)"


@dataclass(frozen=True)
class Case:
    """A label, found in the database."""

    gold_set: str
    query: Query
    answers: frozenset[int]
    """The works of its sources."""
    rejected: frozenset[int] = frozenset()
    others: frozenset[tuple[int, str]] = frozenset()
    """Works that have another relation to it, each with that relation."""

    @property
    def relations(self) -> list[tuple[int, str]]:
        return sorted(
            {
                *((work, "honka") for work in self.answers),
                *((work, "none") for work in self.rejected),
                *self.others,
            }
        )


@dataclass(frozen=True)
class Example:
    """A row for each candidate of one query."""

    names: list[str]
    groups: list[str]
    """The group of each feature."""
    table: Column
    prior: Column
    found: Column
    """Works."""
    right: NDArray[np.bool_]
    candidates: Candidates | None = None


def resolve(snapshot: IndexSnapshot, labels: Sequence[Label]) -> list[Case]:
    """Rows of one set that give one query several sources become one case."""
    cases: dict[tuple[str, str], Case] = {}
    for label in track(labels, "Reading pairs"):
        with at_place(label.place):
            query = parse_query(snapshot, label.query)
            answers, rejected = (works_named(snapshot, names) for names in (label.sources, label.rejected))
            others = frozenset(
                (work, relation) for name, relation in label.others for work in works_named(snapshot, [name])
            )
        if earlier := cases.get((label.gold_set, query.reading.key)):
            answers |= earlier.answers
            rejected |= earlier.rejected
            others |= earlier.others
        cases[label.gold_set, query.reading.key] = Case(
            label.gold_set, query, answers - set(query.own_works), rejected, others
        )
    return list(cases.values())


def corpora_for(
    snapshot: IndexSnapshot, sources: Sequence[frozenset[int]], within: Sequence[str]
) -> list[str] | None:
    """Where to look: `within` may be "all". Without it, in the Hachidaishū alone if it holds every source."""
    if list(within) == ["all"]:
        return None
    if within:
        return searchable(snapshot, within)
    eight = [corpus.name for corpus in snapshot.corpora if corpus.name in shipped_fame().anthologies]
    held = {work for (work,) in snapshot.db.execute(_WORKS_IN, [eight])}
    return eight if len(eight) < len(snapshot.corpora) and all(works <= held for works in sources) else None


def works_named(snapshot: IndexSnapshot, names: Sequence[str]) -> frozenset[int]:
    works: set[int] = set()
    for name in names:
        own = parse_query(snapshot, name).own_works
        if not own:
            raise HonkaError("training.source_not_loaded", source=name[:40])
        works.update(own)
    return frozenset(works)


def examples_of(
    snapshot: IndexSnapshot,
    cases: Sequence[Case],
    corpora: list[str] | None,
    corpus_prior: CorpusPrior = source_prior,
) -> list[Example]:
    return [_example(snapshot, case, corpora, corpus_prior) for case in track(cases, "Finding candidates")]


def _example(
    snapshot: IndexSnapshot, case: Case, corpora: list[str] | None, corpus_prior: CorpusPrior
) -> Example:
    query = case.query
    found = recall(snapshot, query.windows, query.reading, corpora, 1 + len(query.own_works), corpus_prior)
    found_works = snapshot.windows(found.window)["work"]
    other = ~np.isin(found_works, query.own_works)
    if case.rejected and not case.answers:
        # Rejecting one source says nothing of the rest.
        other &= np.isin(found_works, list(case.rejected))
    found = Candidates(found.query[other], found.window[other])
    return replace(
        example_of(pairs_of(snapshot, query.windows, found), case.answers, Ranker), candidates=found
    )


def example_of(pairs: WindowPairs, answers: frozenset[int], kind: type[Ranker]) -> Example:
    features = [
        (name, group, column)
        for group, measure in kind.groups.items()
        for name, column in measure(pairs).items()
    ]
    names, groups, columns = map(list, zip(*features, strict=True))
    found = pairs.source["work"]
    return Example(
        names,
        groups,
        np.array(columns, np.float32).T,
        kind.prior(pairs),
        found,
        np.isin(found, list(answers)),
    )


def without_group(examples: Sequence[Example], group: str) -> list[Example]:
    """The same examples with a group of features left out."""
    kept = [place for place, name in enumerate(examples[0].groups) if name != group] if examples else []
    return [
        replace(
            e, names=[e.names[k] for k in kept], groups=[e.groups[k] for k in kept], table=e.table[:, kept]
        )
        for e in examples
    ]
