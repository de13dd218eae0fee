"""Fits the shipped model of relations. The catalogue's waka must be loaded."""

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.rank.network import RelationModel
from honka.engine.rank.ranker import Ranker
from honka.engine.rank.standing import Standing
from honka.training.labels.pairs import shipped_labels
from honka.training.relations.network import fit_network
from honka.training.relations.pairs import free_labels, windowed
from honka.training.relations.standing import count_standing, likely_pairs
from honka.training.relations.views import rows_of

CORPORA = ("nijuichidaishu", "manyo", "hyakunin", "ise", "tosa", "genji")


def fit_relations(snapshot: IndexSnapshot, ranker: Ranker) -> RelationModel:
    """A first model that knows no poem's standing finds the borrowers from which that is counted."""
    pairs = windowed(snapshot, ranker, [*shipped_labels(), *free_labels(snapshot)])
    first = fit_network(rows_of(snapshot, ranker, Standing.unknown(), pairs), Standing.unknown())
    standing = count_standing(snapshot, likely_pairs(snapshot, ranker, first))
    return fit_network(rows_of(snapshot, ranker, standing, pairs), standing)
