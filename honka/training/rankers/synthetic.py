"""Synthetic borrowings: two lines of any poem, famous or not, among three lines from others.

Labelled sources are mostly famous. These stop the ranker from ignoring a close match to an obscure poem.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.query import query_of
from honka.schema.statements import statements_beside
from honka.text.reading import Reading
from honka.training.rankers.examples import Case, Example, examples_of

SYNTHETIC = "synthetic"
_SQL = statements_beside(__file__)
# Where each line may move to without breaking the metre.
_PLACES = ((0, 2), (1, 3, 4), (0, 2), (1, 3, 4), (1, 3, 4))


def synthetic_examples(snapshot: IndexSnapshot, corpora: list[str] | None, labelled: int) -> list[Example]:
    """One for every six labelled queries. More would cost accuracy on real borrowings."""
    return examples_of(snapshot, synthetic_cases(snapshot, corpora, labelled // 6, "train"), corpora)


def synthetic_cases(snapshot: IndexSnapshot, corpora: list[str] | None, count: int, seed: str) -> list[Case]:
    random = Random(seed)
    poems = [
        (work, lines_of(kana, ends))
        for work, kana, ends in snapshot.db.execute(_SQL["some_tanka"], [corpora, seed, 6 * count])
    ]
    cases = []
    for work, source in poems[:count]:
        lines = [random.choice(poems)[1][place] for place in range(5)]
        first = random.randrange(4)
        place, next_place = random.choice(
            [(a, b) for a in _PLACES[first] for b in _PLACES[first + 1] if a < b]
        )
        lines[place], lines[next_place] = source[first : first + 2]
        reading = reading_of_lines(lines)
        cases.append(Case(SYNTHETIC, query_of(reading.text, reading), frozenset([work])))
    return cases


def lines_of(kana: str, line_ends: Sequence[int]) -> list[str]:
    return [kana[start:end] for start, end in pairwise([0, *line_ends])]


def reading_of_lines(lines: Sequence[str]) -> Reading:
    """Of a text that is these lines of kana."""
    kana = "".join(lines)
    offsets = tuple(range(len(kana) + 1))
    return Reading(kana, kana, offsets[:-1], offsets[1:], tuple(accumulate(map(len, lines))))
