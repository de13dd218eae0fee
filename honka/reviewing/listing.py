"""Choosing among stored pairs and quotations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from honka.errors import HonkaError, NotFoundError
from honka.reviewing.pair import Opinion, Pair, read_evidence
from honka.reviewing.verdicts import VERDICTS, verdict_named
from honka.schema.poem import get_poem, get_poems, resolve_corpora
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_PAGE = 2000
_KINDS = ("borrowing", "stock", "variant", "quotation")
_BOTH = ("borrower", "source")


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
    source: str | None = None
    poet: str | None = None
    """Either poet, by any name or title. If it is nobody's name, part of one."""
    borrower_poet: str | None = None
    source_poet: str | None = None
    min_score: float | None = None
    verdict: str | Sequence[str] = ()
    """A verdict that any reviewer holds, or none for a pair that has no verdict."""
    reviewer: str | None = None
    """Heed only the opinions of this reviewer or commentary."""
    disputed: bool | None = None
    """Whether opinions on it differ."""
    kind: str | None = None
    """borrowing, stock, variant or quotation. By default, all but the last."""
    scan: int | None = None
    """The scan that first found it."""
    new: bool = False
    known: bool | None = None


def list_pairs(db: Connection, wanted: Selection, limit: int | None, offset: int = 0) -> Iterator[Pair]:
    """Best first, a page at a time, all from one snapshot."""
    if not (0 <= (limit or 0) < 2**63 and 0 <= offset < 2**63):
        raise HonkaError("pairs.bad_page")
    with db.transaction(), db.cursor("pairs") as cursor:
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL cursor_tuple_fraction = 1")
        statement, values = _statement(db, "list", _narrowed(db, wanted, offset + limit) if limit else wanted)
        cursor.execute(statement, values | {"limit": limit, "offset": offset})
        while rows := cursor.fetchmany(_PAGE):
            poems = get_poems(db, {pk for row in rows for pk in row[:2]})
            for borrower, source, score, kind, direction, evidence, opinions, *rest in rows:
                pair = Pair(
                    poems[borrower], poems[source], score, kind, direction, read_evidence(evidence), *rest
                )
                yield (
                    _showing(replace(pair, opinions=tuple(Opinion(**each) for each in opinions)), wanted)
                    if opinions
                    else pair
                )


def _showing(pair: Pair, wanted: Selection) -> Pair:
    """With the opinion for which it was selected in front."""
    unjudged = replace(pair, verdict=None, reviewer=None, note=None, verdict_number=None)
    return pair.held_to_be(_verdicts(wanted) or VERDICTS, wanted.reviewer) or unjudged


def _verdicts(wanted: Selection) -> list[str]:
    return [
        "none" if each.lower() == "none" else verdict_named(each) for each in as_names(wanted.verdict or ())
    ]


def count_pairs(db: Connection, wanted: Selection) -> int:
    [(count,)] = db.execute(*_statement(db, "count", wanted), prepare=False)
    return int(count)


def _narrowed(db: Connection, wanted: Selection, needed: int) -> Selection:
    """With a least score, if enough pairs reach it. The index on scores then spares sorting them all."""
    if wanted.poem or wanted.borrower is not None or wanted.source or needed > _PAGE:
        return wanted
    table = "quotation" if wanted.kind == "quotation" else "pair"
    for (score,) in db.execute(
        f"SELECT score FROM {table} ORDER BY score DESC OFFSET %s LIMIT 1", [5 * needed + 500]
    ):
        narrower = replace(wanted, min_score=score)
        if 0 <= (wanted.min_score or 0) < score and count_pairs(db, narrower) >= needed:
            return narrower
    return wanted


def as_names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _statement(db: Connection, name: str, wanted: Selection) -> tuple[str, dict[str, Any]]:
    if wanted.kind not in (None, *_KINDS):
        raise HonkaError("pairs.unknown_kind", kind=wanted.kind, choices=_KINDS)
    if any("\0" in value for value in vars(wanted).values() if isinstance(value, str)):
        raise HonkaError("pairs.nul_in_name")
    conditions = list(_conditions(db, wanted))
    view = _SQL["quotations" if wanted.kind == "quotation" else "borrowings"]
    where = " AND ".join(["true", *(f"({condition.format(name=key)})" for key, condition, _ in conditions)])
    return _SQL[name].format(view=view, conditions=where), {key: value for key, _, value in conditions}


def _conditions(db: Connection, wanted: Selection) -> Iterator[tuple[str, str, Any]]:
    """Each as the name of its parameter, SQL in which {name} stands for that, and the parameter's value."""

    def either(condition: str, sides: Sequence[str]) -> str:
        return " OR ".join(condition.replace("{side}", side) for side in sides)

    for sides, corpora, ids, poet in (
        (_BOTH, wanted.corpus, wanted.poem, wanted.poet),
        (_BOTH[:1], wanted.borrowers, wanted.borrower, wanted.borrower_poet),
        (_BOTH[1:], wanted.within, wanted.source, wanted.source_poet),
    ):
        key = "_".join(sides)
        if corpora:
            yield f"{key}_corpora", either(_SQL["in_corpora"], sides), resolve_corpora(db, as_names(corpora))
        if ids is not None:
            [(pks,)] = db.execute(_SQL["copies"], {"pks": _pks(db, as_names(ids))})
            yield f"{key}_pks", either("{side}_pk = ANY(%({name})s::integer[])", sides), pks or []
        if poet:
            yield f"{key}_poet", either(_SQL["by_poet"], sides), poet.strip()
    if wanted.min_score is not None:
        if not 0 <= wanted.min_score <= 1:
            raise HonkaError("browse.bad_min_score", score=wanted.min_score)
        yield "score", "score >= %({name})s", wanted.min_score
    if wanted.reviewer:
        yield "reviewer", _SQL["by_reviewer"], [wanted.reviewer, *(_verdicts(wanted) or VERDICTS)]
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


def _pks(db: Connection, ids: list[str]) -> list[int]:
    exact: dict[str, int] = dict(db.execute("SELECT id, pk FROM entry WHERE id = ANY(%s)", [ids]).fetchall())
    return [exact.get(typed) or get_poem(db, typed).pk for typed in ids]
