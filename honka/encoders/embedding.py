"""Writing vectors and their indexes. Every function here runs inside the caller's transaction."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from honka.encoders.protocol import Encoder, Phrase, Vectors
from honka.progress import bar
from honka.schema.locks import lock_for_loading
from honka.schema.statements import Connection, statements_beside
from honka.schema.vector_index import build_index, graph_bytes, list_bytes, lists_for

_SQL = statements_beside(__file__)
_BATCH = 4096
_COPY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_COPY_TRAILER = b"\xff\xff"
_REBUILD_SHARE = 0.2
"""Adding a row to an HNSW index costs about five times its share of a fresh build."""
_NEIGHBOURS = 8


@dataclass(frozen=True)
class _Kind:
    name: Literal["poem", "line"]
    method: Literal["ivfflat", "hnsw"]
    more_columns: tuple[str, ...] = ()
    """The NumPy types of the columns that stand between its encoder and its vector."""

    def dimensions(self, encoder: Encoder) -> int:
        return encoder.dimensions if self.name == "poem" else encoder.line_dimensions

    def index_name(self, encoder_pk: int) -> str:
        return f"{self.name}_embedding_{encoder_pk}_{self.method}"


# A query looks up five lines, so they have the index that is quickest to search. Poems are looked up only
# by `similar`, and have the one that is ten times quicker to build.
_KINDS = (_Kind("poem", "ivfflat", more_columns=(">i8", "?")), _Kind("line", "hnsw"))


def embed_with(db: Connection, encoder: Encoder) -> None:
    """Make this the active encoder, with a current vector for every text and line."""
    lock_for_loading(db)
    row = db.execute(_SQL["same_weights"], [encoder.name, encoder.version]).fetchone()
    if row is None:
        _rebuild(db, encoder, reuse=None)
        return
    [pk] = row
    db.execute(_SQL["drop_stale"], [pk])
    coverage = db.execute(_SQL["coverage"], {"encoder": pk}).fetchall()
    if any(wanted - kept > max(_REBUILD_SHARE * kept, 200) for kept, wanted in coverage):
        _rebuild(db, encoder, reuse=pk)
        return
    for kind in _KINDS:
        _embed_missing(db, encoder, pk, kind)
        _index(db, encoder, pk, kind)


def _rebuild(db: Connection, encoder: Encoder, reuse: int | None) -> None:
    """Fill and index a new set of vectors beside the old, which serves searches until the commit."""
    retired = [pk for (pk,) in db.execute("SELECT pk FROM encoder")]
    [(pk,)] = db.execute(
        _SQL["register"], [encoder.name, encoder.version, encoder.dimensions, encoder.line_dimensions]
    )
    for kind in _KINDS:
        if reuse is not None:
            db.execute(_SQL[f"reuse_{kind.name}s"], {"old": reuse, "new": pk})
        _embed_missing(db, encoder, pk, kind)
        _index(db, encoder, pk, kind)
    db.execute("DELETE FROM encoder WHERE pk <> %s", [pk])
    db.execute("UPDATE encoder SET active = true")
    db.execute("ANALYZE encoder, poem_embedding (entry, encoder), line_embedding (line, encoder)")
    # Last, because dropping an index keeps searches waiting until the commit.
    for old in retired:
        for kind in _KINDS:
            db.execute(f"DROP INDEX IF EXISTS {kind.index_name(old)}")


def _embed_missing(db: Connection, encoder: Encoder, pk: int, kind: _Kind) -> None:
    missing = [key for (key,) in db.execute(_SQL[f"missing_{kind.name}s"], [pk], binary=True, prepare=False)]
    encode = encoder.encode if kind.name == "poem" else encoder.encode_lines
    with bar(f"Embedding {kind.name}s", len(missing)) as advance:
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            rows = db.execute(_SQL[f"{kind.name}_texts"], [batch], binary=True).fetchall()
            keys, texts, kana_keys, *more = zip(*rows, strict=True)
            vectors = encode(list(map(Phrase, texts, kana_keys)))
            columns = [(">i4", keys), (">i4", (pk,)), *zip(kind.more_columns, more, strict=True)]
            with db.cursor().copy(_SQL[f"copy_{kind.name}s"]) as copy:
                copy.write(_binary_rows(columns, vectors))
            advance(len(batch))


def _binary_rows(columns: list[tuple[str, tuple[int, ...]]], vectors: Vectors) -> bytes:
    """Integer columns and a halfvec in COPY's binary format, laid out by NumPy and not row by row."""
    dimensions = vectors.shape[1]
    cells: list[tuple[object, object]] = [(">i2", len(columns) + 1)]
    for kind, values in columns:
        cells += [(">i4", np.dtype(kind).itemsize), (kind, values)]
    cells += [(">i4", 4 + 2 * dimensions), (">i2", dimensions), (">i2", 0), ((">f2", dimensions), vectors)]
    rows = np.empty(len(vectors), [(f"f{place}", kind) for place, (kind, _) in enumerate(cells)])
    for place, (_, value) in enumerate(cells):
        rows[f"f{place}"] = value
    return _COPY_HEADER + rows.tobytes() + _COPY_TRAILER


def _index(db: Connection, encoder: Encoder, pk: int, kind: _Kind) -> None:
    name, dimensions = kind.index_name(pk), kind.dimensions(encoder)
    if db.execute("SELECT WHERE to_regclass(%s) IS NOT NULL", [name]).rowcount:
        return
    [(rows,)] = db.execute(f"SELECT count(*) FROM {kind.name}_embedding WHERE encoder = %s", [pk])
    if kind.method == "hnsw":
        size, needed = _NEIGHBOURS, graph_bytes(rows, dimensions, _NEIGHBOURS)
    else:
        size = lists_for(db, rows, dimensions)
        needed = list_bytes(size, dimensions)
    statement = _SQL[f"index_{kind.name}s"].format(name=name, encoder=pk, dimensions=dimensions, size=size)
    with bar(f"Indexing {kind.name}s", None):
        build_index(db, statement, rows, needed)
