"""The likeliest path through a lattice of words, with the metre as part of its score."""

from collections.abc import Container, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import BREAK, END, Context
from honka.text.metre import LONGEST_LINE, NEVER, Metre

Edge = tuple[int, float, LexiconEntry]
"""Where a word ends, the cost of its spelling there, and the word."""
# Cost, context, line, twice its morae (plus 1 after a bare vowel), the state before, the word, its end.
_State = tuple[float, Context, int, int, Any, LexiconEntry | None, int]
_COST = itemgetter(0)


class Lattice(NamedTuple):
    edges: Sequence[Sequence[Edge]]
    """By where they start."""
    line_start: Context
    breaks: Container[int] = ()
    """Where a line must end."""
    break_costs: Mapping[int, float] = {}
    """Where one is more or less likely to."""
    other_breaks: float = 0.0
    unwritten: Mapping[int, Sequence[Edge]] = {}
    """Words that may be read though nothing spells them, such as the の of 梅花."""


class Path(NamedTuple):
    cost: float
    steps: list[tuple[int, LexiconEntry | None]]
    """Each word with its end, and None for a line break."""
    strain: float
    """The most that any line's length cost."""


def best_path(lattice: Lattice, metre: Metre) -> Path | None:
    size, start = len(lattice.edges), lattice.line_start
    lines = list(metre.lines.values())
    overrun = metre.overrun
    states: list[dict[Any, _State]] = [{} for _ in range(size + 1)]
    bounds = [NEVER] * (size + 1)
    states[0] = {
        n: (line.first, start, n, 0, None, None, 0) for n, line in enumerate(lines) if line.first < NEVER
    }
    beam, full = metre.beam, 2 * LONGEST_LINE

    def extend(alive: list[_State], edges: Sequence[Edge]) -> None:
        for state in alive:
            spent, context, line, filled = state[:4]
            over = overrun[line]
            spent -= over[filled]
            followers, classes, backoff = context.followers, context.classes, context.backoff
            for end, cost, entry in edges:
                if context is start:
                    cost += entry.opening
                    after = 2 * entry.morae + (entry.vowels >> 1)
                else:
                    step = backoff + classes[entry.word_class] + entry.rarity
                    seen = followers.get(entry.word, step)
                    cost += seen if seen < step else step
                    after = (filled + 2 * entry.morae) | (entry.vowels > 0)
                if after > full:
                    after = full
                cost += spent + over[after]
                if cost < bounds[end]:
                    if cost + beam < bounds[end]:
                        bounds[end] = cost + beam
                    if not lines[line].morae:
                        after = 2
                    key = entry.context, line, after
                    rival = states[end].get(key)
                    if rival is None or cost < rival[0]:
                        states[end][key] = cost, entry.context, line, after, state, entry, end

    for at, edges in enumerate(lattice.edges):
        if not states[at]:
            continue
        if at in lattice.unwritten:
            extend(_best(states[at], metre), lattice.unwritten[at])
        alive = _best(states[at], metre)
        if at:
            forced = at in lattice.breaks
            extra = 0.0 if forced else lattice.break_costs.get(at, lattice.other_breaks)
            broken: dict[int, _State] = {}
            for state in alive if extra < NEVER else ():
                spent, context, line, filled = state[:4]
                spent += metre.closing[line][filled] - overrun[line][filled] + extra
                if forced or spent < bounds[at]:
                    spent += context.cost(BREAK, BREAK)
                    for following, cost in metre.following[line]:
                        if following not in broken or spent + cost < broken[following][0]:
                            broken[following] = spent + cost, start, following, 0, state, None, at
            alive = [*broken.values(), *(() if forced else alive)]
        extend(alive, edges)
        states[at] = {}

    finished = []
    for state in states[size].values():
        spent, context, line, filled = state[:4]
        closing = lines[line].last + metre.closing[line][filled]
        if filled < 2 * lines[line].morae:
            closing = min(closing, lines[line].cut_short)
        ending = (
            context.cost(END, END)
            if lines[line].morae == 7 and not lines[line].last and closing < 9
            else context.cost(BREAK, BREAK)
        )
        finished.append((spent - overrun[line][filled] + closing + ending, state))
    cost, last = min(finished, key=_COST, default=(NEVER, None))
    return _traced(cost, last, metre) if last and cost < NEVER / 2 else None


def _best(states: dict[Any, _State], metre: Metre) -> list[_State]:
    ranked = sorted(states.values(), key=_COST)[: metre.paths]
    bound = ranked[0][0] + metre.beam
    return [state for state in ranked if state[0] <= bound]


def _traced(cost: float, state: _State, metre: Metre) -> Path:
    steps = []
    strain = metre.closing[state[2]][state[3]]
    while state[4] is not None:
        steps.append((state[6], state[5]))
        before = state[4]
        if state[5] is None:
            strain = max(strain, metre.closing[before[2]][before[3]])
        state = before
    return Path(cost, steps[::-1], strain)
