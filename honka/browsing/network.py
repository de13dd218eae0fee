"""The network of borrowings as GraphML, for Gephi, Cytoscape or NetworkX."""

import re
from collections.abc import Sequence
from typing import IO, NamedTuple

from honka.arguments import check_min_score
from honka.errors import HonkaError
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# In the order of the statements' columns. Gephi takes `label` and `weight` as its own.
_NODE = ("label", "text", "kana", "corpus", "anthology", "poet", "year")
_EDGE = ("weight", "score", "verdict", "direction", "shared", "relation")


class NetworkSize(NamedTuple):
    poems: int
    pairs: int


def write_graphml(db: Connection, stream: IO[bytes], min_score: float) -> NetworkSize:
    """A node for each poem with its copies, and an edge from each borrower to its source."""
    check_min_score(min_score)
    with db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        edges = db.execute(_SQL["edges"], [min_score]).fetchall()
        nodes = db.execute(_SQL["nodes"], [list({work for edge in edges for work in edge[:2]})]).fetchall()
    if not edges:
        raise HonkaError("browse.empty_network", score=min_score)

    import networkx

    graph = networkx.DiGraph()
    id_of = {work: id for work, id, *_ in nodes}
    graph.add_nodes_from((id, _attributes(_NODE, values)) for _, id, *values in nodes)
    graph.add_edges_from(
        (id_of[borrower], id_of[source], _attributes(_EDGE, values)) for borrower, source, *values in edges
    )
    networkx.write_graphml(graph, stream, named_key_ids=True)
    return NetworkSize(graph.number_of_nodes(), graph.number_of_edges())


def _attributes(names: Sequence[str], values: Sequence[object]) -> dict[str, object]:
    return {
        name: _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
        for name, value in zip(names, values, strict=True)
        if value is not None
    }
