"""Searching with a method that scores every poem: the baselines and the paper's classifiers."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from honka.encoders.store import recorded_encoder
from honka.engine.baselines.all_poems import AllKeys, AllPoems
from honka.engine.baselines.classifiers import CLASSIFIERS
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.own_models import own_model
from honka.engine.query import Query
from honka.engine.rank.ranking import Scored, best_of_works
from honka.errors import HonkaError
from honka.schema.statements import Connection
from honka.text.reading import Reading

_BY_KEYS: dict[str, Callable[[AllKeys, Reading], Column]] = {
    "tfidf": lambda all_poems, reading: all_poems.ngrams.cosines(reading.key),
    "bm25": lambda all_poems, reading: all_poems.ngrams.bm25(reading.key),
}
BASELINES: dict[str, Callable[[AllPoems, Reading], Column]] = {
    **_BY_KEYS,
    "nearest": lambda all_poems, reading: all_poems.seven_for(reading)[:, 0],
}


def rank_all(name: str, snapshot: IndexSnapshot, query: Query, corpora: list[str] | None, top: int) -> Scored:
    all_poems, scores = _scores(name, snapshot, query, corpora)
    best = best_of_works(scores, all_poems.works)[:top]
    windows = snapshot.windows(snapshot.windows_in(all_poems.entries[best].tolist()))
    first = np.diff(windows["entry"], prepend=-1) != 0
    shown = scores[best] if name in BASELINES else expit(scores[best])
    return Scored(query.windows[:1].repeat(len(best)), windows[first], shown)


def _scores(
    name: str, snapshot: IndexSnapshot, query: Query, corpora: list[str] | None
) -> tuple[AllKeys, Column]:
    db = snapshot.db
    if name in _BY_KEYS:
        all_keys = snapshot.cached((corpora,), lambda: AllKeys(db, corpora))
        return all_keys, _BY_KEYS[name](all_keys, query.reading)
    all_poems = snapshot.cached((corpora, recorded_encoder(db)), lambda: AllPoems(db, corpora))
    if name in BASELINES:
        return all_poems, BASELINES[name](all_poems, query.reading)
    return all_poems, _classified(db, name, all_poems, query)


def _classified(db: Connection, name: str, all_poems: AllPoems, query: Query) -> Column:
    model = own_model(db, name, all_poems.encoder.version)
    if model is None:
        raise HonkaError("search.method_untrained", method=name)
    arrays, _ = model
    return CLASSIFIERS[name].load(arrays)(all_poems.seven_for(query.reading))
