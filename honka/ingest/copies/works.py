"""Sorting poems into works. Each poem of a work is a copy of every other, unless a verdict joins them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from honka.ingest.copies.candidate_pairs import near_pairs
from honka.ingest.copies.likeness import KANA_PER_EDIT, copy_distance, is_copy

_MOST_WORDINGS = 50
"""In one work. It bounds the comparisons among very many texts that are nearly the same."""


class Member(NamedTuple):
    """A poem, as far as its sameness with others goes."""

    year: int
    pk: int
    form: str
    key: str
    line_ends: tuple[int, ...]


class OpinionRow(NamedTuple):
    author: str
    a: int
    b: int
    verdict: str


class _Wording(NamedTuple):
    """Poems that read exactly alike, earliest first. They are compared as one."""

    members: list[Member]

    def distance(self, other: "_Wording") -> int | None:
        ours, theirs = self.members[0], other.members[0]
        return copy_distance(ours.key, theirs.key) if ours.form == theirs.form else None


def likely_copies(poems: Collection[Member], wanted: Collection[int]) -> set[int]:
    """The pks of the wanted poems whose key is a copy of another poem's, and of those others."""
    line_ends = {poem.key: poem.line_ends for poem in poems}
    asked = {poem.key for poem in poems if poem.pk in wanted}
    texts = list(line_ends.items())
    pairs = near_pairs(texts, [at for at, (key, _) in enumerate(texts) if key in asked], KANA_PER_EDIT)
    found = {texts[at][0] for a, b in pairs if is_copy(texts[a][0], texts[b][0]) for at in (a, b)}
    found.update(
        key for key, count in Counter(poem.key for poem in poems).items() if count > 1 and key in asked
    )
    return {poem.pk for poem in poems if poem.key in found}


def sort_into_works(poems: Collection[Member], opinions: Sequence[OpinionRow]) -> list[list[int]]:
    """The pks of each work, earliest first, whatever the order of loading. `opinions` come oldest first."""
    _, parted = _rulings(opinions, {poem.pk: poem.pk for poem in poems})
    wordings = _wordings(poems, apart={pk for pair in parted for pk in pair})
    place_of = {member.pk: at for at, each in enumerate(wordings) for member in each.members}

    works = _Partition(len(wordings), ({place_of[pk] for pk in pair} for pair in parted))
    for _, a, b in sorted(_links(wordings)):
        ours, theirs = works.holding(a), works.holding(b)
        if (
            ours is not theirs
            and len(ours) + len(theirs) <= _MOST_WORDINGS
            and all(wordings[x].distance(wordings[y]) is not None for x, y in product(ours, theirs))
        ):
            works.join(a, b)

    joined, parted = _rulings(opinions, {pk: works.holding(at)[0] for pk, at in place_of.items()})
    works.keep_apart(parted)
    for a, b in joined:
        works.join(a, b)
    return [
        [member.pk for member in sorted(m for at in part for m in wordings[at].members)]
        for part in works.parts()
    ]


def _rulings(
    opinions: Iterable[OpinionRow], unit_of: Mapping[int, int]
) -> tuple[list[frozenset[int]], list[frozenset[int]]]:
    """The pairs that someone holds to be one poem, and those that someone holds to be two."""
    latest = {
        (author, frozenset((unit_of[a], unit_of[b]))): verdict
        for author, a, b, verdict in opinions
        if a in unit_of and b in unit_of and unit_of[a] != unit_of[b]
    }
    return (
        [pair for (_, pair), verdict in latest.items() if verdict == "variant"],
        [pair for (_, pair), verdict in latest.items() if verdict not in ("variant", "unsure")],
    )


def _wordings(poems: Iterable[Member], apart: Collection[int]) -> list[_Wording]:
    alike: defaultdict[object, list[Member]] = defaultdict(list)
    for poem in sorted(poems, key=lambda poem: (poem.year, poem.key, poem.pk)):
        alone = poem.pk in apart or copy_distance(poem.key, poem.key) is None  # as when it is all gaps
        alike[poem.pk if alone else (poem.form, poem.key)].append(poem)
    return list(map(_Wording, alike.values()))


def _links(wordings: Sequence[_Wording]) -> list[tuple[int, int, int]]:
    """The distance and the places of each two wordings that are copies."""
    texts = [(each.members[0].key, each.members[0].line_ends) for each in wordings]
    pairs = near_pairs(texts, range(len(texts)), KANA_PER_EDIT)
    return [(distance, a, b) for a, b in pairs if (distance := wordings[a].distance(wordings[b])) is not None]


class _Partition:
    """Disjoint sets of numbers, some pairs of which may never be in one set."""

    def __init__(self, size: int, apart: Iterable[Collection[int]]) -> None:
        self._part_of = [[number] for number in range(size)]
        self._apart: defaultdict[int, set[int]] = defaultdict(set)
        self.keep_apart(apart)

    def keep_apart(self, pairs: Iterable[Collection[int]]) -> None:
        for a, b in pairs:
            self._apart[a].add(b)
            self._apart[b].add(a)

    def holding(self, number: int) -> list[int]:
        return self._part_of[number]

    def join(self, a: int, b: int) -> None:
        ours, theirs = self._part_of[a], self._part_of[b]
        if ours is not theirs and all(self._apart.get(number, set()).isdisjoint(theirs) for number in ours):
            ours += theirs
            for number in theirs:
                self._part_of[number] = ours

    def parts(self) -> list[list[int]]:
        return [part for number, part in enumerate(self._part_of) if part[0] == number]
