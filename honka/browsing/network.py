"""The network of borrowings as GraphML, for Gephi, Cytoscape or NetworkX."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from honka.errors import HonkaError
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# In the order of the statements' columns. Gephi takes `label` and `weight` as its own.
_NODE = {
    "label": "string",
    "text": "string",
    "kana": "string",
    "corpus": "string",
    "anthology": "string",
    "poet": "string",
    "year": "int",
}
_EDGE = {
    "weight": "double",
    "score": "double",
    "verdict": "string",
    "direction": "string",
    "shared": "string",
}


class NetworkSize(NamedTuple):
    poems: int
    pairs: int


def write_graphml(db: Connection, stream: IO[bytes], min_score: float) -> NetworkSize:
    """A node for each poem with its copies, and an edge from each borrower to its source."""
    if not 0 <= min_score <= 1:
        raise HonkaError("browse.bad_min_score", score=min_score)
    with db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        edges = db.execute(_SQL["edges"], [min_score]).fetchall()
        nodes = db.execute(_SQL["nodes"], [list({work for edge in edges for work in edge[:2]})]).fetchall()
    if not edges:
        raise HonkaError("browse.empty_network", score=min_score)
    stream.writelines(_NOT_XML.sub("\ufffd", line).encode() + b"\n" for line in _lines(nodes, edges))
    return NetworkSize(len(nodes), len(edges))


def _lines(nodes: Sequence[tuple[Any, ...]], edges: Sequence[tuple[Any, ...]]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in (("node", _NODE), ("edge", _EDGE)):
        for name, kind in keys.items():
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
    yield '<graph edgedefault="directed">'
    id_of = {work: quoteattr(id) for work, id, *_ in nodes}
    for work, _, *values in nodes:
        yield f"<node id={id_of[work]}>{_data(_NODE, values)}</node>"
    for borrower, source, *values in edges:
        yield f"<edge source={id_of[borrower]} target={id_of[source]}>{_data(_EDGE, values)}</edge>"
    yield "</graph>\n</graphml>"


def _data(keys: Mapping[str, str], values: Sequence[object]) -> str:
    given = ((key, value) for key, value in zip(keys, values, strict=True) if value is not None)
    return "".join(f'<data key="{key}">{escape(str(value))}</data>' for key, value in given)
