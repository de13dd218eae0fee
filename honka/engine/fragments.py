"""Lists the poems that hold a fragment, when the fragment is too short to rank."""

from honka.engine.query import Query
from honka.engine.results import Borrowing, Evidence, SearchResult, Shared
from honka.message import Message
from honka.schema.poem import get_poems
from honka.schema.statements import Connection, statements_beside
from honka.text.script.kana import UNKNOWN

_SQL = statements_beside(__file__)


def poems_holding(
    db: Connection, query: Query, corpora: list[str] | None, top: int, notes: tuple[str, ...]
) -> SearchResult:
    reading = query.reading
    arguments = {"pattern": reading.key.replace(UNKNOWN, "."), "corpora": corpora, "top": top}
    rows = db.execute(_SQL["holding"], arguments, prepare=False).fetchall()
    poems = get_poems(db, [pk for pk, _, _ in rows])
    length = len(reading.kana)
    results = []
    for pk, start, _ in rows:
        shared = Shared(
            reading.text_span(0, length), poems[pk].reading.text_span(start, start + length), reading.kana
        )
        results.append(Borrowing(poems[pk], 0.0, Evidence((shared,))))
    total = rows[0][2] if rows else 0
    note = Message("search.fragment", found=_holders(reading.kana, total, top))
    return SearchResult(query.typed, reading, tuple(results), fragment=True, notes=(*notes, note))


def _holders(kana: str, total: int, top: int) -> Message:
    if total > top:
        return Message("search.held_by_more", kana=kana, count=total, listed=top)
    if total > 1:
        return Message("search.held_by_several", kana=kana, count=total)
    return Message("search.held_by_one" if total else "search.held_by_none", kana=kana)
