"""Recording and listing sources that are not loaded."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from honka.api.session import searching, session
from honka.engine.query import parse_query
from honka.errors import HonkaError
from honka.reviewing import outside, verdicts
from honka.reviewing.listing import Selection
from honka.reviewing.outside import OutsideSource, OutsideVerdict
from honka.schema.poem import Poem, get_poem


def add_outside_source(
    borrower: str,
    source: str,
    verdict: str = "honka",
    *,
    text: str | None = None,
    commentary: str | None = None,
    reviewer: str | None = None,
    note: str | None = None,
) -> OutsideVerdict:
    """Record that a loaded text draws on a source that is not loaded, such as 古今六帖 423.

    `text` is the source's words. With a `commentary` it is that book's opinion, and otherwise the reviewer's.
    It replaces only that author's earlier verdict on the same source.
    """
    with session() as db:
        said = verdicts.said(verdict, reviewer, note, commentary)
        number = outside.give(db, get_poem(db, borrower), outside.cited(db, source, text), said)
        return outside.numbered(db, number)


def undo_outside_source(number: int, *, reviewer: str | None = None) -> OutsideVerdict:
    """Take back the verdict with this number. With a `reviewer`, it is never one that another recorded."""
    with session() as db:
        return outside.undo(db, number, reviewer)


def outside_sources(
    borrower: str | Sequence[str] | None = None,
    *,
    limit: int | None = None,
    offset: int = 0,
    **selection: Any,
) -> list[OutsideSource]:
    """The recorded sources, not loaded, of some texts or of all. The keywords are those of `honka.pairs`."""
    with session() as db:
        return outside.list_sources(db, Selection(borrower=borrower, **selection), limit, offset)


def count_outside_sources(**selection: Any) -> int:
    with session() as db:
        return outside.count_sources(db, Selection(**selection))


def beside_pairs(selection: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords for the outside sources that belong in a list of pairs, which is of poems by default."""
    return {**selection, "kind": selection.get("kind") or "borrowing"}


def outside_verdicts(borrower: str | None = None) -> list[OutsideVerdict]:
    """Every verdict ever given on such sources, of one text or of all, oldest first."""
    with session() as db:
        return outside.history(db, get_poem(db, borrower) if borrower else None)


def loaded_source(source: str) -> Poem | None:
    """The waka that a citation names or that this is the text of, if it is loaded."""
    with searching() as snapshot:
        poem = outside.loaded_poem(snapshot.db, source)
        with suppress(HonkaError):
            poem = poem or parse_query(snapshot, source).poem
    return poem if poem and poem.form == "waka" else None


def commentaries() -> list[str]:
    with session() as db:
        return outside.commentaries(db)
