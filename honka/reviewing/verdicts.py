"""Verdicts: giving one, taking one back, and reading them."""

import getpass
import os
import unicodedata
from dataclasses import dataclass
from datetime import datetime

from honka.errors import HonkaError, NotFoundError
from honka.schema.poem import Poem
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
VERDICTS = ("honka", "related", "rejected", "unsure")
_OTHER_NAMES = {
    "honka": ("本歌", "本歌取り", "本歌取", "引歌", "引き歌", "confirm", "confirmed"),
    "related": ("参考歌", "類歌", "参考"),
    "rejected": ("却下", "棄却", "reject"),
    "unsure": ("保留", "存疑"),
}
_VERDICT_OF = {name: verdict for verdict, names in _OTHER_NAMES.items() for name in (verdict, *names)}
_LONGEST = {"name": 200, "note": 10_000, "citation": 1000}


@dataclass(frozen=True, slots=True)
class Verdict:
    number: int
    borrower: str
    source: str
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None
    """Where the pair is published, if it was imported as known."""
    given_at: datetime
    undone_at: datetime | None
    borrower_text: str
    """As it was at the time."""
    source_text: str


def verdict_named(typed: str) -> str:
    name = unicodedata.normalize("NFKC", typed).strip().lower()
    if name not in _VERDICT_OF:
        raise HonkaError(
            f"{typed[:40]!r} is not a verdict. "
            "Choose honka (本歌), related (参考歌, 類歌), rejected (却下) or unsure (保留)."
        )
    return _VERDICT_OF[name]


def reviewer_named(given: str | None) -> str:
    """The name given, or else HONKA_REVIEWER, or else the login name."""
    if name := checked("name", given) or checked("name", os.environ.get("HONKA_REVIEWER")):
        return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise HonkaError("A verdict needs a name. Give --by NAME, or set HONKA_REVIEWER.") from None


def checked(what: str, text: str | None) -> str | None:
    """A name, note or citation as it is stored."""
    text = (text or "").strip()
    if len(text) > _LONGEST[what]:
        raise HonkaError(f"A {what} may have {_LONGEST[what]:,} characters at most. Shorten it.")
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text):
        raise HonkaError(f"The {what} holds bytes that are not text. Type it again, in UTF-8.")
    return text or None


def check_pair(borrower: Poem, source: Poem) -> None:
    if source.form != "waka":
        raise HonkaError(
            f"The source must be a waka, and {source.id} is {source.form}. Name the borrower first."
        )
    if borrower.form == "haiku":
        raise HonkaError(f"{borrower.id} is a haiku. The borrower must be a waka or a passage of prose.")
    if source.id in (borrower.id, *borrower.also_in):
        raise HonkaError(f"{borrower.id} and {source.id} are the same poem. Name two different poems.")


def give(
    db: Connection,
    borrower: Poem,
    source: Poem,
    verdict: str,
    reviewer: str | None,
    note: str | None,
    citation: str | None = None,
) -> Verdict:
    check_pair(borrower, source)
    said = (
        verdict_named(verdict),
        reviewer_named(reviewer),
        checked("note", note),
        checked("citation", citation),
    )
    texts = borrower.text, source.text, borrower.reading.key, source.reading.key
    [row] = db.execute(
        _SQL["give"], [borrower.id, source.id, *said, *texts, list(borrower.also_in), list(source.also_in)]
    )
    return Verdict(*row)


def undo(db: Connection, which: tuple[Poem, Poem] | int | None, reviewer: str | None = None) -> Verdict:
    """Take back a pair's standing verdict, the one with a number, or else the reviewer's latest."""
    values: list[object]
    if isinstance(which, tuple):
        condition, values = _SQL["of_pair"], [poem.pk for poem in which]
        subject = f"on {which[0].id} and {which[1].id}"
    elif which is not None:
        condition, values, subject = "number = %s", [which], f"numbered {which}"
    else:
        name = reviewer_named(reviewer)
        condition, values, subject = "reviewer = %s AND citation IS NULL", [name], f"by {name}"
    for row in db.execute(_SQL["undo"].format(condition=condition), values):
        return Verdict(*row)
    raise NotFoundError(f"There is no verdict {subject} to undo. `honka review --history` lists them all.")


def history(db: Connection, pair: tuple[Poem, Poem] | None = None) -> list[Verdict]:
    statement = _SQL["history"].format(condition=_SQL["of_pair"] if pair else "true")
    return [Verdict(*row) for row in db.execute(statement, [poem.pk for poem in pair or ()])]


def current_verdicts(db: Connection, prose: bool = False) -> list[tuple[str, str, str]]:
    """(borrower id, source id, verdict) for each judged pair of loaded poems, or each quotation."""
    return db.execute(_SQL["current"], ["prose" if prose else "waka"]).fetchall()
