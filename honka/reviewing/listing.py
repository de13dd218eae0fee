"""Choosing among stored pairs and quotations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from honka.arguments import as_list, check_min_score, check_rows
from honka.engine.index.dates import Direction
from honka.engine.index.places import THEMES
from honka.engine.results import RELATIONS, Assessment
from honka.errors import HonkaError, NotFoundError
from honka.reviewing.pair import Opinion, Pair, read_evidence
from honka.reviewing.relations import ALL, relation_named
from honka.reviewing.verdicts import VERDICTS, verdict_named
from honka.schema.poem import Poem, get_poem, get_poems, resolve_corpora
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_PAGE = 2000
_KINDS = ("borrowing", "stock", "quotation")
_DIRECTIONS = get_args(Direction)
_BOTH = ("borrower", "source")
_COUNTED_UNDER = {"borrower": "borrower_corpus", "source": "counted_corpus"}


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which pairs are wanted. A poem counts as being wherever one of its copies is."""

    corpus: str | Sequence[str] = ()
    """Corpora that hold either text."""
    borrowers: str | Sequence[str] = ()
    """Corpora that hold the borrower."""
    within: str | Sequence[str] = ()
    """Corpora that hold the source."""
    poem: str | None = None
    """The id of either text."""
    borrower: str | Sequence[str] | None = None
    """The borrower's id, or several to choose from."""
    source: str | Sequence[str] | None = None
    poet: str | None = None
    """Either poet, by any name or title. If it is nobody's name, part of one."""
    borrower_poet: str | None = None
    source_poet: str | None = None
    exact_poet: bool = False
    """Whether those three are standard names, as `Poem.poet` has them, and never parts of names."""
    book: str | None = None
    """The book of either text: a section such as 春上 or 恋, a theme such as love, or a title."""
    borrower_book: str | None = None
    source_book: str | None = None
    relation: str | Sequence[str] = ()
    """Relations, or all. By default honka, and every pair that has a verdict. Quotations have none."""
    direction: str | None = None
    """forward, backward or unknown."""
    min_score: float | None = None
    max_score: float | None = None
    verdict: str | Sequence[str] = ()
    """A verdict that any reviewer holds, or none for a pair that has no verdict."""
    reviewer: str | None = None
    """Heed only the opinions of this reviewer or commentary."""
    disputed: bool | None = None
    """Whether opinions on it differ."""
    kind: str | None = None
    """borrowing, stock or quotation. By default, the first two. With stock, `relation` is by default all."""
    scan: int | None = None
    """The scan that first found it."""
    new: bool = False
    known: bool | None = None
    counted: bool = False
    """As the map counts: pairs of any relation that have some weight, each under one corpus a side."""


def list_pairs(db: Connection, wanted: Selection, limit: int | None, offset: int = 0) -> Iterator[Pair]:
    """Best first, a page at a time, all from one snapshot."""
    check_rows(limit, offset)
    with db.transaction(), db.cursor("pairs") as cursor:
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL cursor_tuple_fraction = 1")
        narrowed = _narrowed(db, wanted, offset + limit) if limit and limit <= _PAGE else wanted
        statement, values = _statement(db, "list", narrowed)
        cursor.execute(statement, values | {"limit": limit, "offset": offset})
        while rows := cursor.fetchmany(_PAGE):
            poems = get_poems(db, {pk for row in rows for pk in row[:2]})
            for row in rows:
                pair = _pair_of(poems, *row)
                yield _showing(pair, wanted) if pair.opinions else pair


def _pair_of(poems: dict[int, Poem], borrower: int, source: int, weight: float | None, *row: Any) -> Pair:
    score, kind, direction, evidence, opinions, relation, chances, reasons, third_poem, *rest = row
    rest.append(tuple(Opinion(**each) for each in opinions or ()))
    if relation:
        # jsonb does not keep the order of keys.
        rest.append(
            Assessment(relation, {name: chances[name] for name in RELATIONS}, tuple(reasons), third_poem)
        )
    pair = Pair(poems[borrower], poems[source], score, kind, direction, read_evidence(evidence), *rest)
    return replace(pair, weight=weight)


def has_unassessed(db: Connection) -> bool:
    """Whether pairs that release 0.1.0 found still wait for a scan to give them a relation."""
    return bool(db.execute(_SQL["unassessed"]).rowcount)


def _showing(pair: Pair, wanted: Selection) -> Pair:
    """With the opinion for which it was selected in front."""
    unjudged = replace(pair, verdict=None, reviewer=None, note=None, verdict_number=None)
    return pair.held_to_be(_verdicts(wanted) or VERDICTS, wanted.reviewer) or unjudged


def _verdicts(wanted: Selection) -> list[str]:
    return [
        "none" if each.lower() == "none" else verdict_named(each) for each in as_list(wanted.verdict or ())
    ]


def count_pairs(db: Connection, wanted: Selection) -> int:
    [(count,)] = db.execute(*_statement(db, "count", wanted), prepare=False)
    return int(count)


def total_weight(db: Connection, wanted: Selection) -> float:
    [(total,)] = db.execute(*_statement(db, "weight", wanted), prepare=False)
    return float(total)


def _narrowed(db: Connection, wanted: Selection, needed: int) -> Selection:
    """With a least score, if enough pairs reach it. The index on scores then spares sorting them all."""
    if wanted.poem or wanted.borrower is not None or wanted.source or _others(wanted):
        return wanted
    table = "quotation" if wanted.kind == "quotation" else "pair"
    for (score,) in db.execute(
        f"SELECT score FROM {table} ORDER BY score DESC OFFSET %s LIMIT 1",
        [needed + 4 * min(needed, _PAGE) + 500],
    ):
        narrower = replace(wanted, min_score=score)
        if 0 <= (wanted.min_score or 0) < score and count_pairs(db, narrower) >= needed:
            return narrower
    return wanted


def _statement(db: Connection, name: str, wanted: Selection) -> tuple[str, dict[str, Any]]:
    where, values = where_clause(db, wanted)
    view = _SQL["quotations" if wanted.kind == "quotation" else "borrowings"]
    order = "(relations ->> relation)::float8" if _others(wanted) else "score"
    return _SQL[name].format(view=view, conditions=where, order=order), values


def where_clause(db: Connection, wanted: Selection) -> tuple[str, dict[str, Any]]:
    """The selection as SQL on the columns of the view borrowings, and its parameters."""
    if wanted.kind not in (None, *_KINDS):
        raise HonkaError("pairs.unknown_kind", kind=wanted.kind, choices=_KINDS)
    conditions = list(_conditions(db, wanted))
    where = " AND ".join(["true", *(f"({condition.format(name=key)})" for key, condition, _ in conditions)])
    return where, {key: value for key, _, value in conditions}


def _relations(wanted: Selection) -> list[str]:
    return (
        []
        if wanted.kind == "quotation"
        else [relation_named(each) for each in as_list(wanted.relation or ())]
    )


def _others(wanted: Selection) -> bool:
    """Whether it lists only other relations than honka, which are ordered by their own probability."""
    named = set(_relations(wanted))
    return bool(named) and named.isdisjoint(("honka", "none", ALL))


def _conditions(db: Connection, wanted: Selection) -> Iterator[tuple[str, str, Any]]:
    """Each as the name of its parameter, SQL in which {name} stands for that, and the parameter's value."""
    for sides, corpora, ids, poet, book in (
        (_BOTH, wanted.corpus, wanted.poem, wanted.poet, wanted.book),
        (_BOTH[:1], wanted.borrowers, wanted.borrower, wanted.borrower_poet, wanted.borrower_book),
        (_BOTH[1:], wanted.within, wanted.source, wanted.source_poet, wanted.source_book),
    ):
        key = "_".join(sides)
        if corpora:
            yield (
                f"{key}_corpora",
                *_in_corpora(db, sides, resolve_corpora(db, corpora), wanted.counted),
            )
        if ids is not None:
            [(pks,)] = db.execute(_SQL["copies"], {"pks": _pks(db, as_list(ids))})
            yield f"{key}_pks", _either("{side}_pk = ANY(%({name})s::integer[])", sides), pks or []
        if poet:
            # Looked up first, since PostgreSQL would test a subquery only after the whole view is made.
            [(own,)] = db.execute(_SQL["by_exact_poet" if wanted.exact_poet else "by_poet"], [poet.strip()])
            yield f"{key}_poet", _either("{side}_pk = ANY(%({name})s::integer[])", sides), own
        if book:
            yield f"{key}_book", _either(_SQL["in_book"], sides), _works_in_book(db, book.strip())
    yield from _of_the_model(wanted)
    yield from _short_cuts(db, wanted)
    if wanted.reviewer:
        condition = f"coalesce({_SQL['verdict_of_reviewer']}, 'none') = ANY((%(reviewer)s::text[])[2:])"
        yield "reviewer", condition, [wanted.reviewer, *(_verdicts(wanted) or VERDICTS)]
    elif wanted.verdict:
        yield "verdicts", "coalesce(verdicts, ARRAY['none']) && %({name})s::text[]", _verdicts(wanted)
    if wanted.disputed is not None:
        yield "disputed", "disputed = %({name})s", wanted.disputed
    if wanted.kind:
        yield "kind", "kind = %({name})s", wanted.kind
    if wanted.scan is not None:
        if not db.execute("SELECT FROM scan WHERE number = %s", [wanted.scan]).rowcount:
            raise NotFoundError("scan.not_found", number=wanted.scan)
        yield "scan", "first_scan = %({name})s", wanted.scan
    if wanted.new:
        yield "new", "new = %({name})s", True
    if wanted.known is not None:
        yield "known", "(citation IS NOT NULL) = %({name})s", wanted.known


def _short_cuts(db: Connection, wanted: Selection) -> Iterator[tuple[str, str, Any]]:
    """A condition that the others imply. PostgreSQL can test this one before it looks for any verdict."""
    if wanted.poem or wanted.borrower is not None or wanted.source or wanted.kind == "quotation":
        return
    relations, verdicts = _relations(wanted), _verdicts(wanted)
    if wanted.disputed or ((verdicts or wanted.reviewer) and "none" not in verdicts):
        relations = []
    elif (relations and ALL not in relations) or _is_of_honka(wanted):
        relations = relations or ["honka"]
    else:
        return
    [(pks,)] = db.execute(_SQL["judged_borrowers"])
    # The names are among RELATIONS, so they are safe in SQL.
    yield "judged", _SQL["judged_or_related"].replace("{relations}", str(relations)), pks


def _is_of_honka(wanted: Selection) -> bool:
    """Whether it is the default list: the honkadori, and every pair that has a verdict."""
    return not _relations(wanted) and not wanted.counted and wanted.kind in (None, "borrowing")


def _either(condition: str, sides: Sequence[str]) -> str:
    return " OR ".join(condition.replace("{side}", side) for side in sides)


def _in_corpora(db: Connection, sides: Sequence[str], corpora: list[str], counted: bool) -> tuple[str, Any]:
    if tuple(sides) == ("borrower",):
        # Listed outright, so that only their own pairs are read.
        [(pks,)] = db.execute(_SQL["pks_in_corpora"], {"corpora": corpora, "copies": not counted})
        return "borrower_pk = ANY(%({name})s::integer[])", pks or []
    if counted:
        return _either(_SQL["counted_in"], [_COUNTED_UNDER[side] for side in sides]), corpora
    return _either(_SQL["in_corpora"], sides), corpora


def _of_the_model(wanted: Selection) -> Iterator[tuple[str, str, Any]]:
    """The conditions on relation, score and direction. A pair that has no relation yet counts as honka."""
    relations = _relations(wanted)
    if relations and ALL not in relations:
        verdict = _SQL["verdict_of_reviewer"] if wanted.reviewer else "verdict"
        yield (
            "relations",
            f"coalesce(relation_of({verdict}), model_relation, 'honka') = ANY(%(relations)s)",
            relations,
        )
    elif _is_of_honka(wanted):
        yield "relation", "verdict IS NOT NULL OR coalesce(model_relation, %({name})s) = %({name})s", "honka"
    if wanted.counted:
        yield "weight", "weight > %({name})s", 0
    if wanted.min_score is not None:
        check_min_score(wanted.min_score)
        yield "min_score", "score >= %({name})s", wanted.min_score
    if wanted.max_score is not None:
        if not 0 <= wanted.max_score <= 1:
            raise HonkaError("pairs.bad_max_score", score=wanted.max_score)
        yield "max_score", "score <= %({name})s", wanted.max_score
    if wanted.direction:
        if wanted.direction not in _DIRECTIONS:
            raise HonkaError("pairs.unknown_direction", typed=wanted.direction[:40], choices=_DIRECTIONS)
        yield "direction", "direction = %({name})s", wanted.direction


def _works_in_book(db: Connection, book: str) -> list[int]:
    [(works, section)] = db.execute(_SQL["works_in_book"], {"book": book}, prepare=False)
    if not (works or section or book.lower() in THEMES):
        raise NotFoundError("pairs.unknown_book", book=book[:40], themes=THEMES)
    return works or []


def _pks(db: Connection, ids: list[str]) -> list[int]:
    exact: dict[str, int] = dict(db.execute("SELECT id, pk FROM entry WHERE id = ANY(%s)", [ids]).fetchall())
    return [exact.get(typed) or get_poem(db, typed).pk for typed in ids]
