"""Verdicts: giving one, taking one back, and reading them."""

import getpass
import os
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from honka.errors import HonkaError, NotFoundError
from honka.ingest.copies.likeness import is_possible_variant
from honka.schema.poem import Poem, get_poems
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
VERDICTS = ("honka", "related", "rejected", "unsure", "variant", "exchange")
_OTHER_NAMES = {
    "honka": ("本歌", "本歌取り", "本歌取", "引歌", "引き歌", "honkadori", "confirm", "confirmed"),
    "related": ("参考歌", "類歌", "参考", "similar"),
    "rejected": ("却下", "棄却", "reject"),
    "unsure": ("保留", "存疑"),
    "variant": ("異伝", "異伝歌", "重出"),
    "exchange": ("贈答", "贈答歌", "返歌"),
}
VERDICT_NAMES = {name: verdict for verdict, names in _OTHER_NAMES.items() for name in (verdict, *names)}
_LONGEST = {"name": 200, "note": 10_000, "citation": 1000, "text": 10_000}


@dataclass(frozen=True, slots=True)
class Verdict:
    number: int
    borrower: str
    """Its id now, which is not the one that it was judged under if its corpus has been renumbered."""
    source: str
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None
    """The commentary whose opinion it is. None for the reviewer's own."""
    given_at: datetime
    undone_at: datetime | None
    borrower_text: str
    """As it was at the time."""
    source_text: str


class Said(NamedTuple):
    """Who says what, as it is stored."""

    verdict: str
    reviewer: str
    note: str | None
    citation: str | None


def verdict_named(typed: str) -> str:
    name = unicodedata.normalize("NFKC", typed).strip().lower()
    if name not in VERDICT_NAMES:
        raise HonkaError("review.unknown_verdict", typed=typed[:40])
    return VERDICT_NAMES[name]


def reviewer_named(given: str | None) -> str:
    """The name given, or else HONKA_REVIEWER, or else the login name."""
    if name := checked("name", given) or checked("name", os.environ.get("HONKA_REVIEWER")):
        return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise HonkaError("review.no_reviewer") from None


def checked(what: str, text: str | None) -> str | None:
    """A name, note or citation as it is stored."""
    text = (text or "").strip()
    if len(text) > _LONGEST[what]:
        raise HonkaError("review.too_long", field=what, limit=_LONGEST[what])
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text):
        raise HonkaError("review.not_text", field=what)
    return text or None


def check_pair(borrower: Poem, source: Poem, verdict: str | None = None) -> None:
    if source.form != "waka":
        raise HonkaError("review.source_not_waka", id=source.id)
    if source.pk == borrower.pk:
        raise HonkaError("review.same_poem", borrower=borrower.id, source=source.id)
    if borrower.form == "prose" and verdict in ("variant", "exchange"):
        raise HonkaError("review.prose_is_no_variant", id=borrower.id)


def pair_key(borrower: Poem, source: Poem) -> tuple[int | None, ...]:
    """The same for all copies of a pair. Inside one work, each two copies are a pair of their own."""
    copies = (borrower.pk, source.pk) if borrower.work == source.work else (None, None)
    return borrower.work, source.work, *copies


def bears_on_copies(db: Connection, borrower: Poem, source: Poem, verdict: str) -> bool:
    """Whether giving or undoing a verdict on this pair may join two works, or part one."""
    return borrower.form == "waka" and (
        verdict == "variant"
        or borrower.work == source.work
        or is_possible_variant(borrower.reading.key, source.reading.key)
        or bool(db.execute(_SQL["ever_joined"], {"works": [borrower.work, source.work]}).rowcount)
    )


def give(db: Connection, borrower: Poem, source: Poem, judged: Said, file: str | None = None) -> Verdict:
    """`file` is the name of the table that it comes from."""
    check_pair(borrower, source, judged.verdict)
    [(number,)] = db.execute(_SQL["give"], judged._asdict() | _pks((borrower, source)) | {"file": file})
    return numbered(db, number)


def author_of(reviewer: str, citation: str | None) -> tuple[bool, str]:
    """Whose opinion a verdict is: whether a commentary's, and the name. A reviewer may have a book's name."""
    return bool(citation), citation or reviewer


def said(verdict: str, reviewer: str | None, note: str | None, citation: str | None) -> Said:
    return Said(
        verdict_named(verdict), reviewer_named(reviewer), checked("note", note), checked("citation", citation)
    )


def to_undo(
    db: Connection, which: tuple[Poem, Poem] | int | None, reviewer: str | None, commentary: str | None = None
) -> Verdict:
    """The reviewer's verdict on a pair, the one with a number, or else their latest."""
    if isinstance(which, tuple):
        return _own_on_pair(db, which, reviewer, checked("citation", commentary))
    if commentary:
        raise HonkaError("review.commentary_needs_pair")
    name = reviewer_named(reviewer) if reviewer is not None or which is None else None
    statement = _SQL["verdicts"].format(condition=_SQL["latest"])
    for row in db.execute(statement, {"number": which, "reviewer": name}):
        return Verdict(*row)
    raise NotFoundError("review.nothing_to_undo")


def _own_on_pair(
    db: Connection, pair: tuple[Poem, Poem], reviewer: str | None, citation: str | None
) -> Verdict:
    name, every = reviewer_named(reviewer), history(db, pair)
    standing = [each for each in every if not each.undone_at and citation in (None, each.citation)]
    if not standing:
        raise NotFoundError("review.nothing_to_undo")
    names = list(dict.fromkeys(each.reviewer for each in standing))
    # Someone who types --by for each verdict has none under their login name.
    unnamed = not (
        reviewer or os.environ.get("HONKA_REVIEWER") or any(each.reviewer == name for each in every)
    )
    own = [each for each in standing if each.reviewer == name or (unnamed and len(names) == 1)]
    if not own:
        raise NotFoundError(
            "review.not_yours", reviewer=name, borrower=pair[0].id, source=pair[1].id, others=names
        )
    return max(own, key=lambda each: (not each.citation, each.number))


def undo(db: Connection, number: int) -> Verdict:
    if not db.execute(_SQL["undo"], [number]).rowcount:
        raise NotFoundError("review.nothing_to_undo")
    return numbered(db, number)


def numbered(db: Connection, number: int) -> Verdict:
    [row] = db.execute(_SQL["verdicts"].format(condition="number = %s"), [number])
    return Verdict(*row)


def poems_of(db: Connection, number: int) -> tuple[Poem, Poem] | None:
    """The texts that a verdict is on, if both are loaded."""
    [pks] = db.execute("SELECT borrower_pk, source_pk FROM verdicts WHERE number = %s", [number])
    poems = get_poems(db, filter(None, pks))
    return (poems[pks[0]], poems[pks[1]]) if all(pks) else None


def history(db: Connection, pair: tuple[Poem, Poem] | None = None) -> list[Verdict]:
    statement = _SQL["verdicts"].format(condition=_SQL["of_pair"] if pair else "true")
    return [Verdict(*row) for row in db.execute(statement, pair and _pks(pair))]


def _pks(pair: tuple[Poem, Poem]) -> dict[str, object]:
    return {"borrower": pair[0].pk, "source": pair[1].pk}


def current_verdicts(db: Connection) -> list[tuple[str, str, str]]:
    """(borrower id, source id, verdict) for each pair of waka on which reviewers agree."""
    return db.execute(_SQL["current"]).fetchall()
