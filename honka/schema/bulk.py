"""Loading many rows at once."""

from collections.abc import Iterable, Sequence
from typing import Any

from psycopg import postgres, sql

from honka.schema.statements import Connection


def copy_rows(db: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Add rows by binary COPY. `rows` must not query `db` while it is read.

    An array is a list. A halfvec is a NumPy array, a list, or bytes in pgvector's binary form.
    """
    target, names = sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns))
    with db.cursor() as cursor:
        cursor.execute(sql.SQL("SELECT {} FROM {} LIMIT 0").format(names, target), prepare=False)
        types = [column.type_code for column in cursor.description or ()]
        # halfvec is the only type here that is not built in. Binary COPY names no types, so bytes will do.
        vectors = {place for place, oid in enumerate(types) if postgres.types.get(oid) is None}
        with cursor.copy(sql.SQL("COPY {} ({}) FROM STDIN (FORMAT BINARY)").format(target, names)) as copy:
            copy.set_types(["bytea" if place in vectors else oid for place, oid in enumerate(types)])
            for row in _with_packed(vectors, rows) if vectors else rows:
                copy.write_row(row)


def replan(db: Connection) -> None:
    """Call it when a table has grown. A foreign key's check keeps the plan that it made while the table was
    small, and would scan the whole of it for each row."""
    db.execute("DISCARD PLANS")


def _with_packed(vectors: set[int], rows: Iterable[Sequence[Any]]) -> Iterable[Sequence[Any]]:
    from pgvector import HalfVector

    for row in rows:
        packed = list(row)
        for place in vectors:
            if not isinstance(row[place], bytes | None):
                packed[place] = HalfVector(row[place]).to_binary()
        yield packed
