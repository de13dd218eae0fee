"""The geometry of the plot of a word's frequency over time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from honka.api.words import Frequency

WIDTH, HEIGHT = 960, 380
LEFT, RIGHT, TOP, BASE = 50, 935, 16, 240
_LABEL_WIDTH = 17
_FEWEST_WORDS = 3000
"""About 180 tanka. The rate in a smaller group is mostly chance, and would flatten the others."""
_Z = 1.96


class Point(NamedTuple):
    row: Frequency
    x: int
    y: int
    low: int
    high: int
    """The ends of its 95% interval."""
    label_x: int


class Plot(NamedTuple):
    points: list[Point]
    years: list[tuple[int, int]]
    rates: list[tuple[float, int]]
    """The ticks of each axis, with their places."""
    left_out: int


def plot(rows: Sequence[Frequency], years_each: int = 0) -> Plot | None:
    """None unless two groups have a date. A period of `years_each` stands at its middle."""
    dated = [(row.year + years_each // 2, row) for row in rows if row.year is not None and row.words]
    large = [(year, row) for year, row in dated if row.words >= _FEWEST_WORDS]
    shown = large if len(large) > 1 else dated
    if len(shown) < 2:
        return None
    intervals = [_interval(row) for _, row in shown]
    years = _ticks(shown[0][0], shown[-1][0] + 1, 8, least=10)
    rates = _ticks(0, max(high for _, high in intervals), 5)

    def x(year: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (year - years[0]) / (years[-1] - years[0]))

    def y(rate: float) -> int:
        return round(BASE - (BASE - TOP) * rate / rates[-1])

    labels = _spread([x(year) for year, _ in shown])
    points = [
        Point(row, x(year), y(row.per_10k), y(low), y(high), label)
        for (year, row), (low, high), label in zip(shown, intervals, labels, strict=True)
    ]
    return Plot(points, [(int(n), x(n)) for n in years], [(n, y(n)) for n in rates], len(rows) - len(shown))


def _interval(row: Frequency) -> tuple[float, float]:
    """The score interval of a Poisson count, for every 10,000 words."""
    middle, spread = row.count + _Z**2 / 2, _Z * math.sqrt(row.count + _Z**2 / 4)
    return 1e4 * (middle - spread) / row.words, 1e4 * (middle + spread) / row.words


def _ticks(low: float, high: float, most: int, least: float = 0) -> list[float]:
    rough = max((high - low) / most, least)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    return [round(n * step, 6) for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _spread(places: list[int]) -> list[int]:
    """Moved apart until no two labels overlap."""
    gap = min(_LABEL_WIDTH, (RIGHT - LEFT) // len(places))
    rightwards, leftwards = list(places), list(places)
    for at in range(1, len(places)):
        rightwards[at] = max(places[at], rightwards[at - 1] + gap)
        leftwards[-at - 1] = min(places[-at - 1], leftwards[-at] - gap)
    return [
        min(max((a + b) // 2, LEFT + at * gap), RIGHT - (len(places) - 1 - at) * gap)
        for at, (a, b) in enumerate(zip(rightwards, leftwards, strict=True))
    ]
