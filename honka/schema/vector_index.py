"""Building an index of vectors, on every core and in no more memory than it needs."""

from contextlib import suppress

from psycopg import errors

from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
ROOM_TO_BUILD = _SQL["room_to_build"]
"""Settings for a transaction that builds indexes of unknown size, in one process."""
_LEAST_KILOBYTES = 96 << 10
"""PostgreSQL starts no worker that would have less than 32 MB."""
_WORTH_WORKERS = 5000


def graph_bytes(rows: int, dimensions: int, neighbours: int) -> int:
    """The memory in which pgvector builds an HNSW index. One that outgrows it is built many times slower."""
    return rows * (2 * dimensions + 34 * neighbours + 170)


def build_index(db: Connection, statement: str, rows: int, needed_bytes: int = 0) -> None:
    """Run a CREATE INDEX in the caller's transaction."""
    db.execute(ROOM_TO_BUILD)
    if rows >= _WORTH_WORKERS:
        # Workers reserve all their memory as shared memory, of which a container may have too little.
        with suppress(errors.InsufficientResources, errors.DiskFull, errors.OutOfMemory), db.transaction():
            [(limit,)] = db.execute("SHOW maintenance_work_mem")
            db.execute(_SQL["with_workers"], [max(needed_bytes >> 10, _LEAST_KILOBYTES)])
            db.execute(statement)
            db.execute("SELECT set_config('maintenance_work_mem', %s, true)", [limit])
            return
    db.execute(statement)
