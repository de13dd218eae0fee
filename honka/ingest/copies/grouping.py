"""Keeping `entry.work` right as texts come, change and go, and as verdicts join and part them."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from honka.ingest.copies.candidate_pairs import EDGE, LINE_HEAD
from honka.ingest.copies.works import Member, OpinionRow, likely_copies, sort_into_works
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_UNDATED = 9999
"""Later than any poem with a date."""
_FETCHED_AT_ONCE = 20_000
_SHARE_WORTH_ALL_POEMS = 0.2
"""Once this share of the texts is touched, nearly every poem is a neighbour of one of them."""


def with_copies(db: Connection, pks: Collection[int]) -> set[int]:
    """These texts and their copies."""
    return {*pks, *(pk for (pk,) in db.execute(_SQL["copies_of"], [list(pks)], prepare=False))}


def regroup(db: Connection, touched: Collection[int], revision: int) -> None:
    """Find the copies of these poems afresh.

    Every poem of a work that they were or are in gets the revision, since it shows the others' poets.
    """
    if not touched:
        return
    opinions = [OpinionRow(*row) for row in db.execute(_SQL["opinions"])]
    touched = set(touched)
    poems = _all_concerned(db, touched, opinions)
    former = defaultdict(set)
    for pk, work in db.execute(_SQL["works"], [list(poems)], prepare=False):
        former[work].add(pk)
    changed: dict[int, int] = {}
    for pks in sort_into_works(poems.values(), opinions):
        if former[pks[0]] != set(pks) or (len(pks) > 1 and not touched.isdisjoint(pks)):
            changed |= dict.fromkeys(pks, pks[0])
    db.execute(_SQL["set_works"], {"pks": [*changed], "works": [*changed.values()], "revision": revision})


def _all_concerned(db: Connection, waiting: set[int], opinions: Iterable[OpinionRow]) -> dict[int, Member]:
    """These poems, and all that a chain of copies, works and verdicts leads to.

    Most poems stood alone and still do. They are left out, since nothing changes for them.
    """
    joined = [{each.a, each.b} for each in opinions if each.verdict == "variant"]
    [(texts,)] = db.execute("SELECT count(*) FROM entry")
    seen: set[int] = set()
    linked: set[int] = set()
    concerned: dict[int, Member] = {}
    while waiting:
        seen |= waiting
        values = {"pks": list(waiting), "head": LINE_HEAD, "edge": EDGE}
        statement = _SQL["all_poems" if len(waiting) > _SHARE_WORTH_ALL_POEMS * texts else "neighbours"]
        near = _members(db, [pk for (pk,) in db.execute(statement, values, prepare=False)])
        linked |= likely_copies(near, waiting)
        linked.update(pk for pair in joined if not waiting.isdisjoint(pair) for pk in pair)
        linked.update(pk for (pk,) in db.execute(_SQL["in_shared_works"], values, prepare=False))
        concerned |= {poem.pk: poem for poem in near if poem.pk in waiting and poem.pk in linked}
        waiting = with_copies(db, linked) - seen
    return concerned


def _members(db: Connection, pks: Sequence[int]) -> list[Member]:
    members = []
    shared: dict[tuple[int, ...], tuple[int, ...]] = {}  # most poems have the same lengths of lines
    for start in range(0, len(pks), _FETCHED_AT_ONCE):
        some = pks[start : start + _FETCHED_AT_ONCE]
        for year, pk, form, key, ends in db.execute(_SQL["poems"], [some], binary=True, prepare=False):
            ends = tuple(ends)
            members.append(Member(year or _UNDATED, pk, sys.intern(form), key, shared.setdefault(ends, ends)))
    return members
