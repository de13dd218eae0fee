"""Keeping the lexicon in the database."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from psycopg.types.json import Json

from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection
from honka.text.lexicon.learning import count_readings
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.pages import FORMAT, Counts, Pages
from honka.text.reading import Reading

_DIGEST = FORMAT + "digest"
_latest: dict[tuple[str, ...], Lexicon] = {}
"""The lexicon last used in this process, under the digests of what each corpus taught it."""


def load_lexicon(db: Connection) -> Lexicon:
    """What the loaded corpora have taught. It fetches pages through `db` as texts need them."""

    def fetch(names: Sequence[str] | None) -> list[tuple[str, str]]:
        select = "SELECT page, counts::text FROM lexicon_page"
        if names is None:
            return db.execute(select).fetchall()
        return db.execute(select + " WHERE page = ANY(%s)", [list(names)]).fetchall()

    digests = tuple(sorted(digest for _, digest in fetch([_DIGEST])))
    lexicon = _latest.get(digests)
    if lexicon is None:
        lexicon = Lexicon(Pages() if digests else None, fetch).fetching_with(None)
        _latest.clear()
        _latest[digests] = lexicon
    return lexicon.fetching_with(fetch)


def learn(db: Connection, corpus: str, readings: Iterable[Reading]) -> None:
    """Replace what this corpus has taught."""
    store_counts(db, corpus, count_readings(readings))


def store_counts(db: Connection, corpus: str, counts: Counts) -> None:
    pages = counts.rows()
    if pages:
        digest = hashlib.sha256("".join(name + page for name, page in pages).encode()).hexdigest()
        pages.append((_DIGEST, json.dumps({"sha256": {digest: 1}})))
    stored = db.execute(
        "SELECT counts::text FROM lexicon_page WHERE page = %s AND corpus = %s", [_DIGEST, corpus]
    )
    if stored.fetchall() == [page[1:] for page in pages[-1:]]:
        return
    _latest.clear()
    with db.transaction():
        db.execute("DELETE FROM lexicon_page WHERE corpus = %s", [corpus])
        rows = ((name, corpus, Json(page, dumps=str)) for name, page in pages)
        copy_rows(db, "lexicon_page", ["page", "corpus", "counts"], rows)
