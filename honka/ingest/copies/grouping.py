"""Keeping `entry.work` right as texts come, change and go, and as verdicts join and part them."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from honka.ingest.copies.candidate_pairs import EDGE, LINE_HEAD
from honka.ingest.copies.works import Member, OpinionRow, copies_of, sort_into_works
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_UNDATED = 9999
"""Later than any poem with a date."""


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
    poems = _all_concerned(db, set(touched), opinions)
    former = defaultdict(set)
    for pk, work in db.execute(_SQL["works"], [list(poems)], prepare=False):
        former[work].add(pk)
    touched = set(touched)
    changed: dict[int, int] = {}
    for pks in sort_into_works(poems.values(), opinions):
        if former[pks[0]] != set(pks) or (len(pks) > 1 and not touched.isdisjoint(pks)):
            changed |= dict.fromkeys(pks, pks[0])
    db.execute(_SQL["set_works"], {"pks": [*changed], "works": [*changed.values()], "revision": revision})


def _all_concerned(db: Connection, waiting: set[int], opinions: Iterable[OpinionRow]) -> dict[int, Member]:
    """These poems, and all that a chain of copies, works and verdicts leads to."""
    joined = [{each.a, each.b} for each in opinions if each.verdict == "variant"]
    seen: set[int] = set()
    concerned: dict[int, Member] = {}
    while waiting:
        seen |= waiting
        values = {"pks": list(waiting), "head": LINE_HEAD, "edge": EDGE}
        near = _members(db, [pk for (pk,) in db.execute(_SQL["neighbours"], values, prepare=False)])
        concerned |= {pk: near[pk] for pk in waiting if pk in near}
        linked = copies_of(near.values(), waiting) if near.keys() - seen else set()
        linked.update(pk for pair in joined if not waiting.isdisjoint(pair) for pk in pair)
        waiting = with_copies(db, waiting | linked) - seen
    return concerned


def _members(db: Connection, pks: Collection[int]) -> dict[int, Member]:
    rows = db.execute(_SQL["poems"], [list(pks)], binary=True, prepare=False)
    return {pk: Member(year or _UNDATED, pk, *rest) for year, pk, *rest in rows}
