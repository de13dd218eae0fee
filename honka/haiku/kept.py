"""The generated haiku that users chose to keep. Each text is stored once."""

from collections.abc import Sequence
from typing import Any

from psycopg.types.json import Jsonb

from honka.haiku.check import HaikuCheck
from honka.haiku.decoding import Draft
from honka.schema.locks import Lock, take
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)


def keep(
    db: Connection,
    haiku: Sequence[tuple[HaikuCheck, Draft]],
    model: str,
    version: str,
    settings: dict[str, Any],
) -> None:
    with db.transaction(), db.cursor() as cursor:
        take(db, Lock.KEEP)
        stored = _stored(db, [result.text for result, _ in haiku])
        rows = [
            (
                *(result.text, list(result.lines), result.kigo[0], result.season, draft.fluency, draft.sense),
                *(model, version, Jsonb(settings), Jsonb(result.checks)),
                *((near.id, near.text, near.distance) if (near := result.nearest) else (None, None, None)),
            )
            for result, draft in haiku
            if result.text not in stored
        ]
        cursor.executemany(_SQL["keep"], rows)


def are_kept(db: Connection, texts: list[str]) -> bool:
    return _stored(db, texts) == set(texts)


def _stored(db: Connection, texts: list[str]) -> set[str]:
    return {text for (text,) in db.execute(_SQL["stored"], [texts])}
