"""The HNSW indexes of the windows' vectors.

Adding a row to such an index costs about five times its share of a fresh build. So they cover only the rows
that existed when they were built, and `nearest_windows` compares the query with each later row. A build needs
its whole graph in memory, so a very large table has several, each for a range of serials.
"""

from contextlib import suppress

from psycopg import errors, sql

from honka.engine.index.vectors import DIMENSIONS
from honka.progress import bar
from honka.schema.statements import Connection, statements_beside
from honka.schema.vector_index import build_index, graph_bytes

_SQL = statements_beside(__file__)
_REBUILD_SHARE = 0.1
_NEIGHBOURS = 16


def refresh_graph(db: Connection) -> None:
    """Extend them if too many rows lie outside. Call it last in a transaction that loads."""
    [(inside, outside, newest, worth_a_graph)] = db.execute(_SQL["coverage"])
    if inside + outside > worth_a_graph and outside > max(worth_a_graph / 2, _REBUILD_SHARE * inside):
        db.execute(_SQL["record"], [str(newest)])
        for first, last, rows in db.execute(_SQL["missing"], prepare=False).fetchall():
            with bar("Indexing vectors", None):
                statement = _SQL["build"].format(first=first, last=last, neighbours=_NEIGHBOURS)
                # Memory for every serial, since the rows that this transaction has deleted are indexed too.
                build_index(db, statement, rows, graph_bytes(last - first + 1, DIMENSIONS, _NEIGHBOURS))
    for (name,) in db.execute(_SQL["outdated"]).fetchall():
        # To wait for a running search could deadlock. The next load drops the index instead.
        with suppress(errors.LockNotAvailable), db.transaction():
            db.execute("LOCK TABLE window_vector NOWAIT")
            db.execute(sql.SQL("DROP INDEX {}").format(sql.Identifier(name)))
