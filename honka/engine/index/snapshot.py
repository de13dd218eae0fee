"""The index as one process sees it: fetched as needed, and kept until the corpora change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from operator import is_
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from honka.engine.index.building import index_version, refresh_index
from honka.engine.index.cache import Cache, IndexState, Posting, cache_for
from honka.engine.index.fame import shipped_fame
from honka.engine.index.graph import refresh_graph
from honka.engine.index.vectors import DIMENSIONS, Vectors
from honka.engine.index.verse_counts import verse_counts
from honka.engine.index.window import WINDOW, Windows
from honka.message import Message
from honka.progress import note
from honka.schema.locks import lock_for_loading
from honka.schema.statements import Connection, statements_beside

T = TypeVar("T")
_SQL = statements_beside(__file__)
_VECTORS_AT_ONCE = 20_000
# Below windows_worth_a_graph() in SQL, pgvector compares every row too, and so gives the same neighbours.
_FEW_WINDOWS = 12_000
_MANY_SNAPSHOTS = 10
_MOST_PRELOADED = 60_000  # windows, which take about 100 MB and two seconds
_POSTING_ROW = np.dtype([("term", ">i4"), ("corpus", ">i4"), ("count", ">i4"), ("weight", ">f4")])


class IndexedCorpus(NamedTuple):
    name: str
    year: int | None
    origin: str


_NOWHERE = Posting(0.0, np.zeros(0, np.int32))


class IndexSnapshot:
    def __init__(
        self, db: Connection, corpora: list[IndexedCorpus], cache: Cache, encoder: str | None
    ) -> None:
        self.db = db
        self.encoder = encoder
        """The name of the active one."""
        self.corpora = corpora
        """Those that hold waka."""
        self.corpus_of = cache.corpus_of
        """The place in `corpora` of each window that has been fetched, itself or in a posting."""
        self.word_forms = cache.word_forms
        """The rows of word_form that evidence has needed."""
        cache.snapshots += 1
        self.is_small_and_busy = len(cache.corpus_of) <= _FEW_WINDOWS and cache.snapshots > _MANY_SNAPSHOTS
        """Whether it pays this process to hold every vector."""
        self._place_of = {corpus.name: place for place, corpus in enumerate(corpora)}
        self._cache = cache
        self._summed: Sequence[Posting] = ()
        self._sums = np.zeros(len(cache.corpus_of), np.float32)

    def preload(self) -> None:
        """Fetch now what searches would fetch bit by bit, unless the collection is very large."""
        if len(self.corpus_of) <= _MOST_PRELOADED:
            self.postings(self._pks("terms").tolist())
            self.windows(self._pks("every_window"))
        if len(self.corpus_of) <= _FEW_WINDOWS:  # Among more, searches leave the vectors to pgvector.
            for corpus in self.corpora:
                self.vectors(corpus.name)

    def postings(self, terms: Iterable[int]) -> dict[int, Posting]:
        """A table that has at least these terms."""
        known = self._cache.postings
        if missing := [term for term in set(terms) if term not in known]:
            known |= dict.fromkeys(missing, _NOWHERE) | self._fetched_postings(missing)
        return known

    def _fetched_postings(self, terms: list[int]) -> dict[int, Posting]:
        """The database has a row for each term and corpus. They come as one, which is quicker to unpack."""
        [(rows, packed)] = self.db.execute(_SQL["postings"], [list(self._place_of), terms], binary=True)
        term, corpus, count, weight = (
            np.frombuffer(rows, _POSTING_ROW)[name] for name in _POSTING_ROW.names or ()
        )
        windows = np.frombuffer(packed, ">i4")[1::2].astype(np.int32)
        self.corpus_of[windows] = np.repeat(corpus, count)
        last = np.flatnonzero(np.diff(term, append=-1))
        ends = count.cumsum()[last].tolist()
        columns = term[last].tolist(), weight[last].tolist(), pairwise([0, *ends])
        return {
            term: Posting(weight, windows[start:end])
            for term, weight, (start, end) in zip(*columns, strict=True)
        }

    def summed(self, postings: Sequence[Posting]) -> NDArray[np.float32]:
        """For each window, the weights of the postings that hold it. The next call overwrites the array.

        A search asks for the same sums three times. Weights are coarse enough to add up exactly in 32 bits.
        """
        if len(postings) != len(self._summed) or not all(map(is_, postings, self._summed)):
            self._sums.fill(0)
            if postings:
                weights, windows = zip(*postings, strict=True)
                each = np.repeat(np.array(weights, np.float32), list(map(len, windows)))
                np.add.at(self._sums, np.concatenate(windows, dtype=np.intp), each)
            self._summed = postings
        return self._sums

    def windows(self, pks: NDArray[np.integer]) -> Windows:
        cache = self._cache
        missing = np.unique(pks[~cache.fetched[pks]])
        if len(missing):
            [(packed, corpora)] = self.db.execute(_SQL["windows"], [missing.tolist()], binary=True)
            self.corpus_of[missing] = [self._place_of[corpus] for corpus in corpora.split("\n")]
            cache.windows[missing] = np.frombuffer(packed, WINDOW)
            cache.fetched[missing] = True
        return cache.windows.take(pks)

    def vectors(self, corpus: str) -> tuple[NDArray[np.intp], Vectors]:
        """The pks of all the windows of a corpus, and their vectors."""
        if corpus not in self._cache.vectors:
            pks, vectors = [np.zeros(0, np.intp)], [np.zeros((0, DIMENSIONS), np.int8)]
            with self.db.cursor("vectors", binary=True) as cursor:
                cursor.execute(_SQL["vectors"], [corpus])
                while rows := cursor.fetchmany(_VECTORS_AT_ONCE):
                    keys, packed = zip(*rows, strict=True)
                    pks.append(np.array(keys, np.intp))
                    # A halfvec's numbers follow a header as long as two of them.
                    halves = np.frombuffer(b"".join(packed), ">f2").reshape(len(rows), -1)
                    vectors.append(halves[:, 2:].astype(np.int8))
            self._cache.vectors[corpus] = np.concatenate(pks), np.concatenate(vectors)
        return self._cache.vectors[corpus]

    def windows_in(self, entries: Sequence[int]) -> NDArray[np.int32]:
        """The pks of these poems' windows, in the poems' order."""
        return self._pks("windows_in", list(entries)) if len(entries) else np.zeros(0, np.int32)

    def classics(self) -> NDArray[np.int32]:
        """The pks of the windows of the poems that the Hyakunin Isshu or the Ise has too."""
        if self._cache.classics is None:
            self._cache.classics = self.windows_named(shipped_fame().classics)
        return self._cache.classics

    def windows_named(self, ids: list[str]) -> NDArray[np.int32]:
        """The pks of the windows of those of these poems that are loaded."""
        return self._pks("windows_named", ids)

    def renown(self) -> NDArray[np.float64]:
        """For each window's pk, how well known its poem is. Most have 0."""
        if self._cache.renown is None:
            ids, of_poems = verse_counts().well_known
            [(pks, places)] = self.db.execute(_SQL["windows_by_id"], [ids], binary=True)
            renown = np.zeros(len(self.corpus_of))
            renown[pks] = of_poems[places]
            self._cache.renown = renown
        return self._cache.renown

    def first_windows(self, corpora: list[str] | None, count: int) -> NDArray[np.int32]:
        """The pks of the windows of the first `count` poems."""
        return self._pks("first_windows", corpora or [corpus.name for corpus in self.corpora], count)

    def cached(self, key: object, make: Callable[[], T]) -> T:
        """Cache one value that is derived from the corpora, until they change or the key does."""
        known, value = self._cache.derived
        if known != key:
            value = make()
            self._cache.derived = key, value
        return cast(T, value)

    def _pks(self, statement: str, *arguments: object) -> NDArray[np.int32]:
        [(pks,)] = self.db.execute(_SQL[statement], arguments, binary=True)
        return np.array(pks, np.int32)


@contextmanager
def open_snapshot(db: Connection) -> Iterator[IndexSnapshot]:
    """A read-only snapshot, so that a load in another process cannot change the index under a search."""
    with db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        [(version, digest, last_change, size, encoder, rows)] = db.execute(_SQL["state"])
        if version == index_version() or not rows:
            corpora = [IndexedCorpus(*row) for row in rows or ()]
            state = IndexState(version, digest, last_change, size, [corpus.name for corpus in corpora])
            yield IndexSnapshot(db, corpora, cache_for(db, state), encoder)
            return
    note(Message("search.rebuilding_index"))
    with db.transaction():
        lock_for_loading(db)
        refresh_index(db)
        refresh_graph(db)
    with open_snapshot(db) as snapshot:
        yield snapshot
