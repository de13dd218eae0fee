"""Lists the poems that hold a fragment, when the fragment is too short to rank."""

from honka.engine.query import Query
from honka.engine.results import Borrowing, Evidence, SearchResult, Shared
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
    holders = {0: "No poem holds", 1: "One poem holds"}.get(total, f"{total:,} poems hold")
    shown = f" (the first {top} are listed)" if total > top else ""
    note = f"{holders} {reading.kana}{shown}. More text is needed to find a honka: give two lines or more."
    return SearchResult(query.typed, reading, tuple(results), fragment=True, notes=(*notes, note))
