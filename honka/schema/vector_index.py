"""Building an index of vectors, on every core and in no more memory than it needs."""

from contextlib import suppress

from psycopg import errors

from honka.memory import return_free_memory
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
ROOM_TO_BUILD = _SQL["room_to_build"]
"""Settings for a transaction that builds indexes of unknown size, in one process."""
_LEAST_KILOBYTES = 96 << 10
"""PostgreSQL starts no worker that would have less than 32 MB."""
_WORTH_WORKERS = 5000
_ROWS_IN_A_LIST = 200
_MOST_LISTS = 320
"""`prepare_nearest` reads 80, which is then at least a quarter of the rows."""


def graph_bytes(rows: int, dimensions: int, neighbours: int) -> int:
    """The memory in which pgvector builds an HNSW index. One that outgrows it is built many times slower."""
    return rows * (2 * dimensions + 34 * neighbours + 170)


def list_bytes(lists: int, dimensions: int) -> int:
    """The memory in which pgvector finds the centres of an IVFFlat index. With less, it refuses."""
    return max(50 * lists, 10_000) * (2 * dimensions + 4 * lists + 32) * 9 // 8


def lists_for(db: Connection, rows: int, dimensions: int) -> int:
    """How many lists an IVFFlat index should have, within the memory that the server allows."""
    db.execute(ROOM_TO_BUILD)
    [(limit,)] = db.execute("SELECT pg_size_bytes(current_setting('maintenance_work_mem'))")
    wanted = min(rows // _ROWS_IN_A_LIST + 1, _MOST_LISTS)
    return next((lists for lists in range(wanted, 1, -1) if list_bytes(lists, dimensions) <= limit), 1)


def build_index(db: Connection, statement: str, rows: int, needed_bytes: int) -> None:
    """Run a CREATE INDEX in the caller's transaction."""
    if needed_bytes >> 10 > _LEAST_KILOBYTES:
        return_free_memory()  # The server may be on this machine.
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
