"""Keeping `entry.work` right as texts come, change and go."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from honka.ingest.copies.candidate_pairs import EDGE, LINE_HEAD, Keyed, near_pairs
from honka.ingest.copies.likeness import OLD_JAPANESE_ENDS, is_copy, is_rereading
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_UNDATED = 9999
"""Later than any poem with a date."""


@dataclass(slots=True)
class _Poem:
    pk: int
    form: str
    group: int
    year: int
    readings: list[Keyed] = field(default_factory=list)
    """Its own, and then those of other manuscripts."""


def with_copies(db: Connection, pks: Collection[int]) -> set[int]:
    """These texts and their copies."""
    return {*pks, *(pk for (pk,) in db.execute(_SQL["copies_of"], [list(pks)]))}


def regroup(db: Connection, touched: Collection[int], revision: int) -> None:
    """Find the copies of these poems afresh. `touched` holds whole groups, as `with_copies` gives them.

    Every member of a group that they were or are in gets the revision, since it shows the others' poets.
    """
    if not touched:
        return
    poems = _neighbourhood(db, touched)
    links = list(_links(list(poems.values()), touched))
    linked = {pk for link in links for pk in link}
    poems |= _poems(db, with_copies(db, linked - set(touched)) - poems.keys())
    links += [(pk, poem.group) for pk, poem in poems.items() if pk not in touched and poem.group in poems]

    shared = Counter(poem.group for poem in poems.values())
    groups = {pk: pk for pk in touched if pk in poems and (poems[pk].group != pk or shared[pk] > 1)}
    for members in _components(links):
        if not linked.isdisjoint(members):
            groups |= dict.fromkeys(members, min(members, key=lambda pk: (poems[pk].year, pk)))
    db.execute(_SQL["set_groups"], {"pks": [*groups], "groups": [*groups.values()], "revision": revision})


def _neighbourhood(db: Connection, touched: Collection[int]) -> dict[int, _Poem]:
    values = {"pks": list(touched), "head": LINE_HEAD, "edge": EDGE}
    rows = db.execute(_SQL["neighbours"], values, prepare=False)
    return _poems(db, [pk for (pk,) in rows])


def _poems(db: Connection, pks: Collection[int]) -> dict[int, _Poem]:
    rows = db.execute(_SQL["poems"], [list(pks)], binary=True, prepare=False)
    poems = {
        pk: _Poem(pk, form, group, year or _UNDATED, [(key, ends)])
        for pk, form, group, year, key, ends in rows
    }
    for pk, lines, keys in db.execute(_SQL["variants"], [list(pks)], prepare=False):
        poems[pk].readings += _other_readings(poems[pk].readings[0], zip(lines, keys, strict=True))
    return poems


def _other_readings(own: Keyed, variants: Iterable[tuple[int | None, str]]) -> Iterator[Keyed]:
    key, ends = own
    lines = {at: key[start:end] for at, (start, end) in enumerate(pairwise((0, *ends)), 1)}
    for line, variant in variants:
        if line is None:
            yield variant, [len(variant)]
        elif line in lines:
            lines[line] = variant
    if (varied := "".join(lines.values())) != key:
        yield varied, [sum(map(len, list(lines.values())[:at])) for at in lines]


def _links(poems: Sequence[_Poem], touched: Collection[int]) -> Iterator[tuple[int, int]]:
    owners = [poem for poem in poems for _ in poem.readings]
    readings = [reading for poem in poems for reading in poem.readings]
    for a, b in near_pairs(readings, [at for at, poem in enumerate(owners) if poem.pk in touched]):
        if owners[a].year > owners[b].year:
            a, b = b, a
        older, later, keys = owners[a], owners[b], (readings[a][0], readings[b][0])
        reread = older.year < OLD_JAPANESE_ENDS <= later.year < _UNDATED
        if (
            older is not later
            and older.form == later.form
            and (is_copy(*keys) or (reread and is_rereading(*keys)))
        ):
            yield older.pk, later.pk


def _components(links: Iterable[tuple[int, int]]) -> Iterator[set[int]]:
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    while neighbours:
        members: set[int] = set()
        start, waiting = neighbours.popitem()
        members.add(start)
        while waiting:
            members.add(pk := waiting.pop())
            waiting += neighbours.pop(pk, ())
        yield members
