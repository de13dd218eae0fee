"""Keeping a user's model in the database with its labels, and fitting it again from them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from psycopg.types.json import Jsonb

from honka.engine.index.snapshot import IndexSnapshot, open_snapshot
from honka.engine.methods import fitted_for
from honka.engine.query import Query, parse_query
from honka.errors import HonkaError, NotFoundError, each
from honka.model_files import digest, packed
from honka.schema.poem import find_poem
from honka.schema.statements import Connection, statements_beside
from honka.training.gold import Label
from honka.training.rankers.methods import FitOptions, Fitted, fit

_SQL = statements_beside(__file__)


def fit_own(snapshot: IndexSnapshot, method: str, labels: Sequence[Label], options: FitOptions) -> Fitted:
    """`fit`, with the facts by which a search knows whether the model still suits."""
    fitted = fit(snapshot, method, labels, options)
    facts = fitted.facts | {"fitted_for": fitted_for(snapshot.db, method)}
    return fitted._replace(facts=facts | {"digest": digest(fitted.arrays, facts)})


def with_texts(db: Connection, labels: Sequence[Label]) -> list[Label]:
    """The labels with each id replaced by its poem's text, so that they outlast a renumbering."""
    poems = {name: find_poem(db, name) for name in _names(labels)}
    return _renamed(labels, {name: poem.text for name, poem in poems.items() if poem})


def store(db: Connection, method: str, fitted: Fitted, labels: Sequence[Label], options: FitOptions) -> None:
    """`labels` come from `with_texts`."""
    rows = [
        {
            "set": label.gold_set,
            "query": label.query,
            "sources": label.sources,
            "rejected": label.rejected,
            "others": label.others,
        }
        for label in labels
    ]
    given = {"labels": Jsonb(rows), "options": Jsonb(options._asdict())}
    db.execute(_SQL["store"], _columns(method, fitted) | given)


def refit(db: Connection, method: str) -> Fitted:
    """Fit the stored model again, on those of its pairs whose poems are loaded. The labels all stay."""
    with open_snapshot(db) as snapshot:
        stored = db.execute(_SQL["given"], [method]).fetchone()
        if stored is None:
            raise NotFoundError("training.nothing_stored", method=method)
        rows, options, trained_at = stored
        given = [
            Label(
                r["set"],
                r["query"],
                tuple(r["sources"]),
                r["query"],
                tuple(r["rejected"]),
                tuple(map(tuple, r.get("others", ()))),
            )
            for r in rows
        ]
        labels = _loaded(snapshot, given)
        if not labels:
            raise HonkaError("training.labels_not_loaded")
        fitted = fit_own(snapshot, method, labels, FitOptions(**options))
    db.execute(_SQL["refitted"], _columns(method, fitted) | {"trained_at": trained_at})
    return fitted._replace(queries=len({(label.gold_set, label.query) for label in given}))


def _loaded(snapshot: IndexSnapshot, labels: Sequence[Label]) -> list[Label]:
    """The labels under today's ids, without the sources that are no longer loaded."""
    id_of: dict[str, str] = dict(snapshot.db.execute(_SQL["ids"], [list(_names(labels))]).fetchall())

    # A poem whose text has been corrected since is found as a copy of the old text.
    others = list(_names(labels) - id_of.keys())
    parsed = zip(others, each(partial(parse_query, snapshot), others), strict=True)
    readable = {text: query for text, query in parsed if isinstance(query, Query)}
    loaded = id_of.keys() | {text for text, query in readable.items() if query.own_works}
    kept = [
        replace(
            label,
            sources=tuple(text for text in label.sources if text in loaded),
            rejected=tuple(text for text in label.rejected if text in loaded),
            others=tuple(other for other in label.others if other[0] in loaded),
        )
        for label in labels
        if label.query in id_of or label.query in readable
    ]
    return _renamed([label for label in kept if label.sources or label.rejected or label.others], id_of)


def _names(labels: Sequence[Label]) -> set[str]:
    return {name for label in labels for name in label.names}


def _renamed(labels: Sequence[Label], names: Mapping[str, str]) -> list[Label]:
    return [
        replace(
            label,
            query=names.get(label.query, label.query),
            sources=tuple(names.get(name, name) for name in label.sources),
            rejected=tuple(names.get(name, name) for name in label.rejected),
            others=tuple((names.get(name, name), relation) for name, relation in label.others),
        )
        for label in labels
    ]


def _columns(method: str, fitted: Fitted) -> dict[str, Any]:
    return {"method": method, "arrays": packed(fitted.arrays), "facts": Jsonb(fitted.facts)}
