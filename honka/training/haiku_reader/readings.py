"""The likeliest readings of a training haiku, and how well each agrees with what is known of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import accumulate, count
from math import exp
from typing import Any

from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import LONGEST_LINE
from honka.text.reader.haiku.lattice import FROM_RUBY, Lattice, lattice_of
from honka.text.reader.haiku.search import START, Search, Step
from honka.text.reader.haiku.vocabulary import Vocabulary
from honka.text.reader.haiku.weights import Weights
from honka.text.script.normalise import normalise

_MOST_READINGS, _MOST_STEPS, _BEAM = 10, 120, 8.0
_WRONG_COUNT, _WRONG_READING, _WORST_METRE = 0.01, 0.0001, 11.0
_AS_SOUNDED = str.maketrans("をはへづぢ", "おわえずじ")
_LEXICON = Lexicon()


@dataclass(frozen=True, slots=True)
class Example:
    """With no `reading` or `morae`, all that is known of a haiku is that most are in 5-7-5."""

    text: str
    reading: str = ""
    morae: tuple[int, ...] = ()
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Readings:
    lattice: Lattice
    search: Search
    paths: list[list[Step]]
    """The first is the reader's choice."""
    likelihoods: list[float]


def sounded(kana: str) -> str:
    """A reading without spaces, and with を, は, へ, づ and ぢ as they sound."""
    return kana.replace(" ", "").translate(_AS_SOUNDED)


def readings_of(example: Example, vocabulary: Vocabulary) -> Readings | None:
    script, weights = normalise(example.text), vocabulary.weights
    lattice = lattice_of(example.text, replace(script, ruby=[]), vocabulary, _LEXICON)
    search = Search(lattice.words, weights)
    if not (best := search.in_metre({})):
        return None
    paths = [best.steps, *_likeliest(search)]
    if example.reading:
        paths += _likeliest(search, sounded(example.reading))
    elif script.ruby:
        given = Search(lattice_of(example.text, script, vocabulary, _LEXICON).words, weights).in_metre({})
        if not given or any("ruby alone" in step.entry.traits for step in given.steps):
            return None
        paths.append([_without_ruby(step) for step in given.steps])
    by_reading: dict[str, list[Step]] = {}
    for steps in paths:
        by_reading.setdefault(sounded("".join(step.entry.kana for step in steps)), steps)
    likelihoods = [_likelihood(example, said, steps, weights) for said, steps in by_reading.items()]
    if script.ruby and given:
        needed = [sounded(step.entry.kana) for step in given.steps if FROM_RUBY in step.entry.traits]
        agree = (all(kana in said for kana in needed) for said in by_reading)
        likelihoods = [
            each * (1.0 if ok else _WRONG_COUNT) for each, ok in zip(likelihoods, agree, strict=True)
        ]
    return Readings(lattice, search, list(by_reading.values()), likelihoods)


def _without_ruby(step: Step) -> Step:
    traits = tuple(trait for trait in step.entry.traits if trait != FROM_RUBY)
    return step._replace(entry=replace(step.entry, traits=traits))


def _likeliest(search: Search, wanted: str = "") -> Iterator[list[Step]]:
    """Without regard to the metre. With `wanted`, only the best path that is said so."""
    order = count(1)
    seen: set[tuple[int, str, int]] = set()
    found: set[str] = set()
    queue: list[tuple[Any, ...]] = [(0, 0, START, "", ())]
    limit = search.least + (40 if wanted else _BEAM) * search.weights.unit
    while queue and len(found) < (1 if wanted else _MOST_READINGS) and (wanted or len(seen) < _MOST_STEPS):
        total, _, node, said, steps = heappop(queue)
        if (key := (node.end, said, node.entry.right if wanted else 0)) in seen:
            continue
        seen.add(key)
        if node.end == search.size and (not wanted or sounded(said) == wanted):
            found.add(said)
            yield list(steps)
        for cost, after in search.followers(node):
            cost += total - node.rest
            if cost <= limit and (not wanted or wanted.startswith(sounded(said + after.entry.kana))):
                step = Step(node.end, after.end, after.entry, None)
                heappush(queue, (cost, next(order), after, said + after.entry.kana, (*steps, step)))


def _likelihood(example: Example, said: str, steps: list[Step], weights: Weights) -> float:
    ends = list(accumulate(step.entry.morae for step in steps))
    if example.reading:
        return 1.0 if said == sounded(example.reading) else _WRONG_READING
    if example.morae:
        lines = list(accumulate(example.morae))
        return _WRONG_COUNT if lines[-1] != ends[-1] else 1.0 if set(lines) <= set(ends) else 0.05
    breaks = {
        end: weights.line_ends[before.entry.word_class] + weights.line_starts[after.entry.word_class]
        for end, before, after in zip(ends, steps, steps[1:], strict=False)
    }
    first, second, third = weights.lengths
    costs = (
        first[a]
        + breaks.get(a, weights.straddle)
        + second[b - a]
        + breaks.get(b, weights.straddle)
        + third[rest]
        for a in range(4, 8)
        for b in range(a + 6, a + 10)
        if 0 < (rest := ends[-1] - b) <= LONGEST_LINE
    )
    return exp(-min(min(costs, default=1e9) / weights.unit, _WORST_METRE))
