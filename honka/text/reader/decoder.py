"""Beam search for the cheapest path through a lattice of words, with the metre as part of the cost."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import NamedTuple

from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import BREAK, END, Context
from honka.text.metre import LONGEST_LINE, NEVER, Metre

Edge = tuple[int, float, LexiconEntry]
"""Where a word ends, the cost of its spelling there, and the word."""

_COST = attrgetter("cost")
_FULLEST = 2 * LONGEST_LINE
_WORST_WHOLE_POEM_ENDING = 9.0
"""A last line whose length costs this much or more is taken for the end of a fragment."""


class Lattice(NamedTuple):
    edges: Sequence[Sequence[Edge]]
    """By the position at which they start."""
    line_start: Context
    """The context of the first word of a line."""
    breaks: Container[int] = ()
    """Positions at which a line must end."""
    break_costs: Mapping[int, float] = {}
    """The cost of ending a line at a position."""
    default_break_cost: float = 0.0
    unwritten: Mapping[int, Sequence[Edge]] = {}
    """Words that may be read though nothing spells them, such as the の of 梅花."""


class Step(NamedTuple):
    end: int
    entry: LexiconEntry | None
    """None for a line break."""


class Path(NamedTuple):
    cost: float
    steps: list[Step]
    worst_line_cost: float
    """The most that any line cost for being too long or too short."""


@dataclass(slots=True, eq=False)
class _Hypothesis:
    """A path from the start of the text to `end`."""

    cost: float
    """It includes the overrun cost of its last line, so that a line that is too long drops out early."""
    context: Context
    line: int
    """The index of the metre's rule for its last line."""
    fill: int
    """Twice the morae of its last line, plus 1 if that holds a bare vowel. It indexes the metre's costs."""
    previous: "_Hypothesis | None"
    entry: LexiconEntry | None
    """Its last word, or None at the start of a line."""
    end: int


def best_path(lattice: Lattice, metre: Metre) -> Path | None:
    """None if the text cannot be set in this metre."""
    search = _Search(lattice, metre)
    for at, edges in enumerate(lattice.edges):
        if not search.hypotheses[at]:
            continue
        if at in lattice.unwritten:
            search.add_words(search.best_at(at), lattice.unwritten[at])
        alive = search.best_at(at)
        if at and search.may_break:
            new_lines = search.break_lines(alive, at)
            alive = new_lines if at in lattice.breaks else new_lines + alive
        search.add_words(alive, edges)
        search.hypotheses[at].clear()
    finished = ((search.final_cost(each), each) for each in search.hypotheses[-1].values())
    cost, last = min(finished, key=itemgetter(0), default=(NEVER, None))
    return _trace_back(last, cost, metre) if last and cost < NEVER / 2 else None


class _Search:
    def __init__(self, lattice: Lattice, metre: Metre) -> None:
        self.lattice, self.metre = lattice, metre
        self.rules = list(metre.lines.values())
        self.may_break = bool(lattice.breaks) or any(metre.next_lines)
        positions = len(lattice.edges) + 1
        self.hypotheses: list[dict[tuple[Context, int, int], _Hypothesis]] = [{} for _ in range(positions)]
        """By where they end. Of those with one context, line and fill, only the cheapest is kept."""
        self.cutoffs = [NEVER] * positions
        """By position, the cost from which a hypothesis is outside the beam."""
        start = lattice.line_start
        for line, rule in enumerate(self.rules):
            if rule.first < NEVER:
                self.hypotheses[0][start, line, 0] = _Hypothesis(rule.first, start, line, 0, None, None, 0)

    def best_at(self, at: int) -> list[_Hypothesis]:
        ranked = sorted(self.hypotheses[at].values(), key=_COST)[: self.metre.beam_size]
        cutoff = ranked[0].cost + self.metre.beam
        while ranked[-1].cost > cutoff:
            ranked.pop()
        return ranked

    def add_words(self, alive: list[_Hypothesis], edges: Sequence[Edge]) -> None:
        """Follow each hypothesis with each word. This is the inner loop, so `Context.cost` is written out."""
        hypotheses, cutoffs, beam = self.hypotheses, self.cutoffs, self.metre.beam
        line_start, overrun_by_line = self.lattice.line_start, self.metre.overrun_costs
        for previous in alive:
            context, line, fill_before = previous.context, previous.line, previous.fill
            overrun_costs = overrun_by_line[line]
            cost_before = previous.cost - overrun_costs[fill_before]
            opens_line, any_length = context is line_start, not self.rules[line].morae
            followers, classes, backoff = context.followers, context.classes, context.backoff
            for end, cost, entry in edges:
                if opens_line:
                    cost += entry.opening
                else:
                    by_class = backoff + classes[entry.word_class] + entry.rarity
                    if entry.word in followers and (by_word := followers[entry.word]) < by_class:
                        cost += by_word
                    else:
                        cost += by_class
                if cost + cost_before >= cutoffs[end]:  # Most words fail here, whatever their length.
                    continue
                fill = fill_before + 2 * entry.morae
                if entry.vowels > (1 if opens_line else 0):  # A vowel that opens a line is not elided.
                    fill |= 1
                if fill > _FULLEST:
                    fill = _FULLEST
                cost += cost_before + overrun_costs[fill]
                if cost >= cutoffs[end]:
                    continue
                if cost + beam < cutoffs[end]:
                    cutoffs[end] = cost + beam
                if any_length:
                    fill = 2  # The line may have any length, so lengths need not be told apart.
                key = entry.context, line, fill
                rival = hypotheses[end].get(key)
                if rival is None or cost < rival.cost:
                    hypotheses[end][key] = _Hypothesis(cost, entry.context, line, fill, previous, entry, end)

    def break_lines(self, alive: list[_Hypothesis], at: int) -> list[_Hypothesis]:
        """For each line that may start here, the cheapest way to end the one before."""
        lattice, metre = self.lattice, self.metre
        forced = at in lattice.breaks
        break_cost = 0.0 if forced else lattice.break_costs.get(at, lattice.default_break_cost)
        if break_cost >= NEVER:
            return []
        length_costs, overrun_costs = metre.length_costs, metre.overrun_costs
        best: dict[int, tuple[float, _Hypothesis]] = {}
        for each in alive:
            line, fill = each.line, each.fill
            cost = each.cost + (length_costs[line][fill] - overrun_costs[line][fill] + break_cost)
            if forced or cost < self.cutoffs[at]:
                cost += each.context.cost(BREAK, BREAK)
                for next_line, line_cost in metre.next_lines[line]:
                    if next_line not in best or cost + line_cost < best[next_line][0]:
                        best[next_line] = cost + line_cost, each
        if not best:
            return []
        return [
            _Hypothesis(cost, lattice.line_start, line, 0, previous, None, at)
            for line, (cost, previous) in best.items()
        ]

    def final_cost(self, last: _Hypothesis) -> float:
        """The cost of a hypothesis if the text ends with it."""
        rule = self.rules[last.line]
        line_cost = rule.last + self.metre.length_costs[last.line][last.fill]
        if last.fill < 2 * rule.morae:
            line_cost = min(line_cost, rule.cut_short)
        # The grammar learnt what ends a poem from whole tanka, so other texts only end a line.
        ends_poem = rule.morae == 7 and not rule.last and line_cost < _WORST_WHOLE_POEM_ENDING
        mark = END if ends_poem else BREAK
        charged = self.metre.overrun_costs[last.line][last.fill]
        return last.cost - charged + line_cost + last.context.cost(mark, mark)


def _trace_back(last: _Hypothesis, cost: float, metre: Metre) -> Path:
    steps, line_ends = [], [last]
    while last.previous is not None:
        steps.append(Step(last.end, last.entry))
        if last.entry is None:
            line_ends.append(last.previous)
        last = last.previous
    return Path(cost, steps[::-1], max(metre.length_costs[each.line][each.fill] for each in line_ends))
