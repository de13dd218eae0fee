"""The geometry of the pictures. Templates turn it into SVG and HTML."""

import math
from typing import NamedTuple

from honka.browsing.lineage import Lineage, in_doubt
from honka.browsing.overview import HeatMap
from honka.reviewing.pair import Pair
from honka.schema.poem import Poem
from honka.text.reading import Span

SHADES = 6
_ROW, _TOP, _LEFT, _RIGHT = 54, 62, 28, 350


class Node(NamedTuple):
    poem: Poem
    year: int | None
    x: int
    y: int
    pair: Pair | None
    """What ties it to the lineage. None for the poem itself."""
    spans: list[Span]
    via: Poem | None
    """The poem that it is tied to, if that is not the poem itself."""
    role: str = "self"
    """What it is to that poem: honka, borrower, or doubt if either may be the borrower."""
    since: int = 0
    """The place of its earliest date, where the bar of its dates starts."""


class Edge(NamedTuple):
    path: str
    width: float
    verdict: str | None
    doubt: bool


class Timeline(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]
    ticks: list[tuple[int, int]]
    """Each year with its place."""
    height: int


def timeline(lineage: Lineage) -> Timeline:
    """A row for each poem, oldest first, with its dot at its latest date. Undated poems stand last."""
    pairs = (*lineage.honka, *lineage.borrowers, *lineage.further)
    ties = {lineage.poem.work: Node(lineage.poem, None, 0, 0, None, [], None)}
    nearest = len(pairs) - len(lineage.further)
    for place, pair in enumerate(pairs):
        for poem, other, side, role in (
            (pair.borrower, pair.source, "query", "borrower"),
            (pair.source, pair.borrower, "source", "honka"),
        ):
            spans = [getattr(item, side) for item in pair.evidence.shared]
            via = other if place >= nearest else None
            ties.setdefault(
                poem.work, Node(poem, None, 0, 0, pair, spans, via, "doubt" if in_doubt(pair) else role)
            )
    sources = {pair.source.work for pair in lineage.honka}

    year_of = {work: lineage.years[node.poem.id] for work, node in ties.items()}
    known = [*year_of.values(), *(node.poem.earliest for node in ties.values())]
    ticks = _round_years([year for year in known if year is not None] or [1000])

    def x(year: int | None) -> int:
        if year is None:
            return _RIGHT + 20
        return round(_LEFT + (_RIGHT - _LEFT) * (year - ticks[0]) / (ticks[-1] - ticks[0]))

    order = sorted(ties, key=lambda work: (year_of[work] is None, year_of[work] or 0, work not in sources))
    nodes = {
        work: ties[work]._replace(
            year=year_of[work],
            x=x(year_of[work]),
            since=x(ties[work].poem.earliest or year_of[work]),
            y=_TOP + row * _ROW,
        )
        for row, work in enumerate(order)
    }
    edges = [_edge(nodes[pair.source.work], nodes[pair.borrower.work], pair) for pair in pairs]
    return Timeline(
        list(nodes.values()), edges, [(year, x(year)) for year in ticks], _TOP + len(nodes) * _ROW - 24
    )


def shades(heat: HeatMap, measure: str) -> dict[tuple[str, str], tuple[float, int]]:
    """Each cell's value, and its shade on a square-root scale."""
    values = {(flow.borrower, flow.source): getattr(flow, measure) for flow in heat.flows}
    # A large anthology's echoes of itself would bleach every other cell.
    most = max((value for (borrower, source), value in values.items() if borrower != source), default=0) or 1
    return {cell: (value, shade(value, most)) for cell, value in values.items()}


def shade(value: float, most: float) -> int:
    return math.ceil(SHADES * math.sqrt(min(value / most, 1)))


def _edge(source: Node, borrower: Node, pair: Pair) -> Edge:
    # Two poems of one date are joined by a bow, which passes the dots between them.
    bend = source.x - 26 * (source.x == borrower.x)
    strength = 1 if pair.verdict == "honka" else pair.score or 0
    path = f"M{source.x} {source.y}Q{bend} {borrower.y} {borrower.x} {borrower.y}"
    return Edge(path, round(0.8 + 3 * strength, 1), pair.verdict, in_doubt(pair))


def _round_years(years: list[int]) -> range:
    step = 100 * max(1, math.ceil((max(years) - min(years)) / 600))
    first = min(years) // step * step
    return range(first, max(max(years), first + 1) + step, step)
