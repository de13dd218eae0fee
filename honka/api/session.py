"""Opening the database for an operation, and setting it up on first use."""

from collections.abc import Iterator
from contextlib import contextmanager

from honka.encoders.store import active_encoder, refresh_embeddings
from honka.engine.index.building import refresh_index
from honka.engine.index.snapshot import IndexSnapshot, open_snapshot
from honka.schema.connection import connect
from honka.schema.locks import lock_for_loading
from honka.schema.statements import Connection


@contextmanager
def session() -> Iterator[Connection]:
    """A connection to a database that is running, migrated, loaded and indexed."""
    with connect() as db:
        if not db.execute("SELECT FROM state WHERE name = 'set_up'").rowcount:
            with _loading(db):
                _set_up(db)
        yield db


@contextmanager
def searching() -> Iterator[IndexSnapshot]:
    """A snapshot to search in. It is read-only, so vectors that an upgrade has outdated are remade first."""
    with session() as db:
        active_encoder(db)
        with open_snapshot(db) as snapshot:
            yield snapshot


@contextmanager
def loading() -> Iterator[Connection]:
    """One transaction that changes corpora, and brings every index up to date before it commits."""
    with session() as db, _loading(db):
        yield db


@contextmanager
def _loading(db: Connection) -> Iterator[None]:
    with db.transaction():
        lock_for_loading(db)
        yield
        from honka.haiku.store import refresh_haiku

        refresh_haiku(db)
        refresh_index(db)
        refresh_embeddings(db)


def _set_up(db: Connection) -> None:
    # Another process may have finished while this one waited for the lock.
    if db.execute("INSERT INTO state VALUES ('set_up', 'true') ON CONFLICT DO NOTHING").rowcount:
        from honka.ingest.catalogue.first_use import load_first_corpus

        load_first_corpus(db)
