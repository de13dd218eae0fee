"""Opening the database for an operation, and setting it up on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from honka.memory import without_garbage_collection
from honka.schema.connection import connect
from honka.schema.locks import lock_for_loading
from honka.schema.statements import Connection
from honka.schema.words import words_need_renewing

if TYPE_CHECKING:
    from honka.engine.index.snapshot import IndexSnapshot


@contextmanager
def session(*, needs_waka: bool = True) -> Iterator[Connection]:
    """A connection to a database that is running, migrated, loaded and indexed.

    A new database is given the Hachidaishū by the first session that `needs_waka`.
    """
    with connect() as db:
        stage = _stage(db)
        if stage == "upgraded" or (stage is None and needs_waka):
            with changing(db):
                _set_up(db)
        yield db


@contextmanager
def searching(method: str | None = None) -> Iterator["IndexSnapshot"]:
    """A snapshot to search in. It is read-only, so what an upgrade has outdated is remade first.

    That is the vectors, and the user's own model for the `method` that will rank poems.
    """
    from honka.encoders.store import active_encoder
    from honka.engine.index.snapshot import open_snapshot

    with session() as db:
        active_encoder(db)
        if method:
            from honka.api.refitting import refit_outdated

            refit_outdated(db, method)
        with open_snapshot(db) as snapshot:
            yield snapshot


@contextmanager
def with_words() -> Iterator[Connection]:
    """A session in which every text has its words. A search does not wait for those."""
    with session() as db:
        _renew_words(db)
        yield db


@contextmanager
def loading(*, needs_waka: bool = True) -> Iterator[Connection]:
    """One transaction that changes corpora, and brings every index up to date before it commits."""
    with session(needs_waka=needs_waka) as db, changing(db):
        yield db


@contextmanager
def changing(db: Connection) -> Iterator[None]:
    """The same on a connection that is open."""
    with db.transaction(), without_garbage_collection():
        lock_for_loading(db)
        [(before,)] = db.execute("SELECT coalesce(max(revision), 0) FROM corpus")
        yield
        from honka.encoders.store import refresh_embeddings
        from honka.engine.index.building import refresh_index
        from honka.engine.index.graph import refresh_graph
        from honka.haiku.counting import refresh_haiku
        from honka.ingest.poets.attribution import refresh_attributions
        from honka.ingest.refreshing_words import refresh_words

        refresh_haiku(db)
        refresh_attributions(db)
        refresh_words(db, since=before)
        refresh_index(db)
        refresh_embeddings(db)
        refresh_graph(db)


def finish_upgrade() -> None:
    """Infer afresh what a migration has outdated. Any session would, but that of a reader may not write."""
    with connect() as db:
        if _stage(db) == "upgraded":
            with changing(db):
                _set_up(db)
        if _stage(db):
            _renew_words(db)


def _renew_words(db: Connection) -> None:
    if words_need_renewing(db):
        from honka.ingest.refreshing_words import refresh_words

        with db.transaction():
            lock_for_loading(db)
            refresh_words(db)


def _stage(db: Connection) -> str | None:
    """None before the first use, "upgraded" after a migration that outdates inferences, and else "true"."""
    return next((stage for (stage,) in db.execute("SELECT value FROM state WHERE name = 'set_up'")), None)


def _set_up(db: Connection) -> None:
    stage = _stage(db)  # another process may have finished while this one waited for the lock
    db.execute("INSERT INTO state VALUES ('set_up', 'true') ON CONFLICT (name) DO UPDATE SET value = 'true'")
    if stage is None:
        from honka.ingest.catalogue.first_use import load_first_corpus

        load_first_corpus(db)
    elif stage == "upgraded":
        from honka.ingest.catalogue.upgrading import catch_up
        from honka.ingest.copies.grouping import regroup
        from honka.ingest.load.rereading import reread_haiku
        from honka.ingest.load.writing import next_revision

        catch_up(db)
        reread_haiku(db)  # Now, or their copies and words would be found from the old readings first.
        regroup(db, [pk for (pk,) in db.execute("SELECT pk FROM entry")], next_revision(db))
        _renew_words(db)
