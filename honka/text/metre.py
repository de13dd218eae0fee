"""Verse forms, and cutting a run of words into their lines."""

from collections.abc import Mapping, Sequence

from honka.text.reading import Form

TANKA = (5, 7, 5, 7, 7)
HAIKU = (5, 7, 5)


def shapes(morae: int, form: Form) -> list[tuple[tuple[int, ...], float]]:
    """The line lengths that a poem of about this size may aim at, each with the cost of assuming it."""
    if form == "haiku":
        return [(HAIKU, 0.0)]
    if morae > 41:
        couplets = (morae - 7) // 12
        return [((5, 7) * pairs + (7,), 0.0) for pairs in (couplets, couplets + 1)] + [
            ((5, 7) * couplets, 4.0)
        ]
    found = [(TANKA, 0.0), ((5, 7, 7, 5, 7, 7), 3.0), ((*TANKA, 7), 4.0), ((7, 7), 3.0), (HAIKU, 3.0)]
    return [*found, ((5,), 3.0), ((7,), 3.0), ((5, 7), 4.0), ((5, 7, 5, 7), 4.0), ((5, 7, 7), 4.0)]


def line_cost(morae: int, aim: int) -> float:
    """Long lines (字余り) are common, and short ones rare."""
    excess = morae - aim
    return 0.0 if not excess else 4.0 * excess - 1.0 if excess > 0 else 2.0 - 4.0 * excess


def split(cuts: Mapping[int, float], size: int, form: Form) -> tuple[int, ...]:
    """The best line ends, given what it costs to end a line at each word end."""
    if not size:
        return ()
    fitting = sorted(shapes(size, form), key=lambda shape: abs(sum(shape[0]) - size))[:3]
    return min(_fit(cuts, size, shape, cost) for shape, cost in fitting)[1]


def _fit(
    cuts: Mapping[int, float], size: int, shape: Sequence[int], cost: float
) -> tuple[float, tuple[int, ...]]:
    paths: dict[int, tuple[float, tuple[int, ...]]] = {0: (cost, ())}
    for aim in shape[:-1]:
        longer: dict[int, tuple[float, tuple[int, ...]]] = {}
        for start, (spent, ends) in sorted(paths.items(), key=lambda path: path[1][0])[:8]:
            for end in range(start + aim - 2, min(start + aim + 4, size)):
                total = spent + line_cost(end - start, aim) + cuts.get(end, 12.0)
                if end not in longer or total < longer[end][0]:
                    longer[end] = total, (*ends, end)
        paths = longer
    closed = ((spent + line_cost(size - at, shape[-1]), (*ends, size)) for at, (spent, ends) in paths.items())
    return min(closed, default=(1e9, (size,)))
