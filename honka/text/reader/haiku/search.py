"""A* search for the likeliest words and lines. The estimate of what remains is exact, but for the metre."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any, NamedTuple

from honka.text.lexicon.unidic_file import unidic
from honka.text.metre import HAIKU, LONGEST_LINE
from honka.text.morae import count
from honka.text.reader.haiku.entry import CLASS, Entry
from honka.text.reader.haiku.vocabulary import Word
from honka.text.reader.haiku.weights import Weights

EDGE = CLASS["端"]
_NEVER = 10**9
_BEAM, _MOST_AT_A_POSITION, _MOST_IN_AN_ESTIMATE = 14.0, 16, 6
_FRAGMENT = (3.0, 7.0)
"""The cost of ending after the first line, and after the second."""
_CUT_SHORT = 6.0
"""The most that a fragment's last line costs for being too short."""
_NEARLY_AS_LIKELY, _ALSO_USUAL = 2.5, 2.5
_BOUND = frozenset(
    index for name, index in CLASS.items() if name.startswith(("連濁", "接尾", "助詞", "助動詞"))
)
_SLACKS = (4.0, 11.0, 90.0)
"""How much the metre may add. Most haiku need little, and a narrow search is quicker."""
_UNFINISHED = frozenset(CLASS[name] for name in ("端", "接頭和", "接頭漢", "動詞未然", "動詞音便"))
"""A sentence is never cut before a word of `_BOUND`, nor after one of these."""
_FIRST = itemgetter(0)
_new_node = tuple.__new__  # Node() itself takes three times as long.


class Step(NamedTuple):
    start: int
    end: int
    entry: Entry
    line_break: int | None
    """How many of its morae stand before the end of a line, if one ends before or inside it."""


class Path(NamedTuple):
    cost: int
    steps: list[Step]


class Node(NamedTuple):
    """A word in the lattice. Its costs run to the end of the text."""

    onward: int
    """From the start of the word."""
    connections: Any
    pairs: list[int]
    after_cut: int
    """`onward`, with its connection as the first word of a sentence."""
    rest: int
    """From the end of the word."""
    end: int
    entry: Entry


class Search:
    def __init__(self, words: list[list[Word]], weights: Weights) -> None:
        self.weights = weights
        self._closing = unidic().connections[0]
        self.size = len(words)
        self._nodes = self._backwards(words)
        self.least = min(cost for cost, _ in self.followers(START))

    def connection(self, before: Entry | None, after: Entry | None) -> tuple[int, bool]:
        """UniDic's cost for two words in a row, and whether it is better to cut the sentence between them."""
        row = unidic().connections[after.left if after else 0]
        joined = row[before.right if before else 0]
        if not (before and after):
            return joined, False
        apart = self._closing[before.right] + row[0]
        is_cut = apart + self.weights.cut < joined + self.weights.pairs[after.word_class][before.word_class]
        is_cut = is_cut and after.word_class not in _BOUND and before.word_class not in _UNFINISHED
        return apart if is_cut else joined, is_cut

    def _backwards(self, words: list[list[Word]]) -> list[list[Node]]:
        connections, pairs, closing = unidic().connections, self.weights.pairs, self._closing
        beam, cut, size = _BEAM * self.weights.unit, self.weights.cut, len(words)
        nodes: list[list[Node]] = [[] for _ in range(size + 1)]
        best: list[list[Any]] = [[(0, closing, pairs[EDGE])]] * (size + 1)
        after_cut = [_NEVER] * (size + 1)
        for start in range(size - 1, -1, -1):
            here, least_apart = [], _NEVER
            for length, cost, entry in words[start]:
                end, right, word_class = start + length, entry.right, entry.word_class
                rest = _NEVER if word_class in _UNFINISHED else closing[right] + after_cut[end]
                for onward, row, pair in best[end]:
                    joined = onward + row[right] + pair[word_class]
                    if joined < rest:
                        rest = joined
                if rest < _NEVER // 2:
                    row = connections[entry.left]
                    cost += rest
                    apart = _NEVER if word_class in _BOUND else cost + row[0] + cut
                    if apart < least_apart:
                        least_apart = apart
                    here.append(_new_node(Node, (cost, row, pairs[word_class], apart, rest, end, entry)))
            here.sort(key=_FIRST)
            del here[_MOST_AT_A_POSITION:]
            while here and here[-1][0] > here[0][0] + beam:
                here.pop()
            nodes[start], after_cut[start] = here, least_apart
            best[start] = [node[:3] for node in here[:_MOST_IN_AN_ESTIMATE]]
        return nodes

    def other_counts(self, steps: list[Step], index: int) -> tuple[str, ...]:
        """A word's readings of another length that are nearly as likely between its neighbours."""
        start, end, entry, _ = steps[index]
        if not [node for node in self._nodes[start] if node[5] == end and node[6].morae != entry.morae]:
            return ()
        nodes = [node for node in self._nodes[start] if node.end == end]
        before = steps[index - 1].entry if index else None
        after = steps[index + 1].entry if index + 1 < len(steps) else None
        opens_line = self.weights.line_starts if steps[index].line_break == 0 else [0] * len(CLASS)
        costs: dict[str, int] = {}
        for node in nodes:
            cost = node.onward - node.rest + opens_line[node.entry.word_class]
            cost += self._joining(before, node.entry) + self._joining(node.entry, after)
            if node.entry.kana != entry.kana and "usual" in node.entry.traits:
                cost -= round(_ALSO_USUAL * self.weights.unit)
            costs[node.entry.kana] = min(cost, costs.get(node.entry.kana, cost))
        limit = costs.get(entry.kana, -_NEVER) + _NEARLY_AS_LIKELY * self.weights.unit
        likeliest = sorted(costs, key=costs.__getitem__)
        return tuple(kana for kana in likeliest if costs[kana] <= limit and count(kana) != entry.morae)

    def _joining(self, before: Entry | None, after: Entry | None) -> int:
        cost, is_cut = self.connection(before, after)
        pair = self.weights.pairs[after.word_class if after else EDGE][before.word_class if before else EDGE]
        return cost + (self.weights.cut if is_cut else pair)

    def followers(self, node: Node) -> Iterator[tuple[int, Node]]:
        """Each word that may come next, with the cost from there to the end of the text."""
        right, word_class = node.entry.right, node.entry.word_class
        apart = _NEVER if word_class in _UNFINISHED else self._closing[right]
        for each in self._nodes[node.end]:
            yield (
                min(each.onward + each.connections[right] + each.pairs[word_class], apart + each.after_cut),
                each,
            )

    def without_metre(self) -> Path:
        steps, node = [], START
        while node.end < self.size:
            before, node = node, min(self.followers(node), key=_FIRST)[1]
            steps.append(Step(before.end, node.end, node.entry, None))
        return Path(self.least, steps)

    def in_metre(self, breaks: Mapping[int, bool]) -> Path | None:
        """A line must end at a position that is True in `breaks`, and is free to end at one that is False."""
        path = self._widening(breaks, self.weights.straddle)
        # Only a haiku of seventeen morae breaks inside a word.
        if path and any(step.line_break for step in path.steps):
            is_regular = sum(step.entry.morae for step in path.steps) == sum(HAIKU)
            return path if is_regular else self._widening(breaks, _NEVER)
        return path

    def _widening(self, breaks: Mapping[int, bool], straddle: int) -> Path | None:
        limits = (self.least + round(slack * self.weights.unit) for slack in _SLACKS)
        return next(filter(None, (self._within(limit, breaks, straddle) for limit in limits)), None)

    def _within(self, limit: int, breaks: Mapping[int, bool], straddle: int) -> Path | None:
        """This is the inner loop, so `followers` is written out and its states are plain tuples.

        They hold the estimated total, a tie-breaker, how much of the total is for a line that is already too
        long, the last word, its line, the morae of that line, any line break, and the state before.
        """
        weights, nodes, closing, size = self.weights, self._nodes, self._closing, self.size
        lengths, line_starts = weights.lengths, weights.line_starts
        is_free = sum(breaks.values()) < len(HAIKU) - 1
        queue: list[tuple[Any, ...]] = [(0, 0, 0, START, 0, 0, None, None)]
        seen, pushed = set(), 0
        while queue:
            state = heappop(queue)
            total, _, charged, node, line, fill, _, _ = state
            if node is None:
                return Path(total, _steps(state[-1]))
            _, _, _, _, rest, at, entry = node
            key = at, entry, line, fill
            if key in seen:
                continue
            seen.add(key)
            total -= charged
            if at == size:
                total += self._ending(line, fill)
                if total <= limit:
                    pushed += 1
                    heappush(queue, (total, pushed, 0, None, 0, 0, None, state))
                continue
            right, word_class, aim, here = entry.right, entry.word_class, HAIKU[line], lengths[line]
            total -= rest
            apart = _NEVER if word_class in _UNFINISHED else closing[right]
            marked, in_one_line = breaks.get(at), weights.in_one_line[word_class]
            may_break = line < 2 and fill and (marked or is_free)
            ended = here[fill] + (weights.line_ends[word_class] if marked is None else 0)
            for following in nodes[at]:
                cost = following[0] + following[1][right] + following[2][word_class]
                if apart + following[3] < cost:
                    cost = apart + following[3]
                cost += total
                if cost > limit:
                    continue
                word = following[6]
                pushed += 1
                if not marked:
                    full = min(fill + word.morae, LONGEST_LINE)
                    over = here[full] if full > aim else 0
                    joined = cost + over + in_one_line[word.word_class]
                    if joined <= limit:
                        heappush(queue, (joined, pushed, over, following, line, full, None, state))
                    if fill < aim < full < aim + 5 and may_break and cost + straddle <= limit:
                        heappush(
                            queue,
                            (cost + straddle, -pushed, 0, following, line + 1, full - aim, aim - fill, state),
                        )
                if may_break:
                    full = min(word.morae, LONGEST_LINE)
                    over = lengths[line + 1][full] if full > HAIKU[line + 1] else 0
                    cost += ended + over + (0 if marked else line_starts[word.word_class])
                    if cost <= limit:
                        pushed += 1
                        heappush(queue, (cost, pushed, over, following, line + 1, full, 0, state))
        return None

    def _ending(self, line: int, fill: int) -> int:
        cost = self.weights.lengths[line][fill]
        if line == len(HAIKU) - 1:
            return cost
        cost = min(cost, round(_CUT_SHORT * self.weights.unit)) if fill < HAIKU[line] else cost
        return cost + round(_FRAGMENT[line] * self.weights.unit)


START = Node(0, None, [], 0, 0, 0, Entry("", "", "", EDGE, 0, 0, 0))


def _steps(state: tuple[Any, ...]) -> list[Step]:
    steps = []
    while state[7]:
        node, before = state[3], state[7]
        steps.append(Step(before[3].end, node.end, node.entry, state[6]))
        state = before
    return steps[::-1]
