"""The vectors in the database: keeping them current, and searching them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from honka.encoders.default import DEFAULT
from honka.encoders.embedding import embed_with
from honka.encoders.protocol import Encoder, Phrase, Vectors
from honka.encoders.registry import load_encoder
from honka.message import Message
from honka.progress import note
from honka.schema.locks import lock_for_loading
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)


class StoredVectors(NamedTuple):
    entries: NDArray[np.int64]
    """The pk of each waka, ascending."""
    poems: Vectors
    """A row for each of `entries`."""
    lines: Vectors
    """A row for each distinct line."""
    line_rows: list[list[int]]
    """For each of `entries`, its lines in order, as rows of `lines`."""


def refresh_embeddings(db: Connection) -> None:
    """Embed whatever is new or changed. Call it last in a transaction that changes corpora."""
    name, _ = recorded_encoder(db)
    embed_with(db, load_encoder(name))


def use_encoder(db: Connection, encoder: Encoder) -> None:
    """Switch in one transaction: until it commits, searches run on the old vectors."""
    with db.transaction():
        embed_with(db, encoder)


def recorded_encoder(db: Connection) -> tuple[str, str | None]:
    """The name and version of the encoder that made the stored vectors."""
    name, version = db.execute("SELECT name, version FROM encoder WHERE active").fetchone() or (DEFAULT, None)
    return name, version


def active_encoder(db: Connection) -> Encoder:
    """The encoder that searches use. If an upgrade or training has changed its weights, embed again first."""
    name, version = recorded_encoder(db)
    encoder = load_encoder(name)
    if encoder.version == version:
        return encoder
    if version:
        note(Message("encoder.embedding_again", name=name))
    with db.transaction():
        lock_for_loading(db)
        refresh_embeddings(db)
    return active_encoder(db)


def poems_with_near_lines(
    db: Connection, lines: Sequence[Phrase], per_line: int, corpora: list[str] | None
) -> list[tuple[int, float]]:
    """The waka that hold one of the `per_line` stored lines nearest to each of these, best first.

    A poem's similarity is the sum, over the given lines, of the cosine of its line found nearest to each.
    """
    if not lines:
        return []
    return _search(db, "near_lines", lambda encoder: encoder.encode_lines(lines), per_line, corpora)


def nearest_poems(
    db: Connection, phrase: Phrase, count: int, corpora: list[str] | None
) -> list[tuple[int, float]]:
    """The `count` nearest waka, or texts of any form in `corpora`, with their cosines, best first."""
    return _search(db, "near_poem", lambda encoder: encoder.encode([phrase]), count, corpora)


def _search(
    db: Connection,
    statement: str,
    encode: Callable[[Encoder], Vectors],
    count: int,
    corpora: list[str] | None,
) -> list[tuple[int, float]]:
    while True:
        encoder = active_encoder(db)
        vectors = [HalfVector(vector).to_text() for vector in encode(encoder)]
        arguments = {"vectors": vectors, "n": count, "corpora": corpora, "version": encoder.version}
        found: list[Any] = db.execute(_SQL[statement], arguments, binary=True).fetchall()
        # Nothing is found if another process switched encoders after this one encoded the query.
        if found or recorded_encoder(db)[1] == encoder.version:
            return found


def stored_vectors(db: Connection) -> StoredVectors:
    """The active encoder's vectors of every waka and its lines."""
    encoder = active_encoder(db)
    poems = db.execute(_SQL["poem_vectors"], [encoder.version], binary=True).fetchall()
    lines = db.execute(_SQL["line_vectors"], [encoder.version], binary=True).fetchall()
    row_of = {pk: row for row, (pk, _) in enumerate(lines)}
    return StoredVectors(
        np.array([pk for pk, _, _ in poems], np.int64),
        _unpacked([vector for _, vector, _ in poems], encoder.dimensions),
        _unpacked([vector for _, vector in lines], encoder.line_dimensions),
        [[row_of[pk] for pk in line_pks] for _, _, line_pks in poems],
    )


def _unpacked(halfvecs: list[bytes], dimensions: int) -> Vectors:
    """In binary form, a halfvec's numbers follow a header as long as two of them."""
    return np.frombuffer(b"".join(halfvecs), ">f2").reshape(-1, dimensions + 2)[:, 2:].astype(np.float32)
