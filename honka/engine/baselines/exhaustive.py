"""Searching with a method that scores every poem: the baselines and the paper's classifiers."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.special import expit

from honka import settings
from honka.encoders.store import recorded_encoder
from honka.engine.baselines.all_poems import AllPoems
from honka.engine.baselines.classifiers import CLASSIFIERS
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.query import Query
from honka.engine.rank.ranking import Scored, best_of_works
from honka.errors import HonkaError
from honka.model_files import load_weights
from honka.text.reading import Reading

Scorer = Callable[[AllPoems, Reading], Column]

BASELINES: dict[str, Scorer] = {
    "tfidf": lambda all_poems, reading: all_poems.ngrams.cosines(reading.key),
    "bm25": lambda all_poems, reading: all_poems.ngrams.bm25(reading.key),
    "nearest": lambda all_poems, reading: all_poems.seven_for(reading)[:, 0],
}


def classifier_path(name: str) -> Path:
    return settings.home() / "models" / f"paper-{name}.safetensors"


def rank_all(name: str, snapshot: IndexSnapshot, query: Query, corpora: list[str] | None, top: int) -> Scored:
    all_poems = snapshot.cached(
        (corpora, recorded_encoder(snapshot.db)), lambda: AllPoems(snapshot.db, corpora)
    )
    scores = (
        BASELINES[name](all_poems, query.reading)
        if name in BASELINES
        else _classified(name, all_poems, query)
    )
    best = best_of_works(scores, all_poems.works)[:top]
    windows = snapshot.windows(snapshot.windows_in(all_poems.entries[best].tolist()))
    first = np.diff(windows["entry"], prepend=-1) != 0
    shown = scores[best] if name in BASELINES else expit(scores[best])
    return Scored(query.windows[:1].repeat(len(best)), windows[first], shown)


def _classified(name: str, all_poems: AllPoems, query: Query) -> Column:
    if not classifier_path(name).exists():
        raise HonkaError("search.method_untrained", method=name)
    model, facts = load_weights(classifier_path(name))
    if facts["encoder"] != all_poems.encoder.version:
        raise HonkaError("search.method_stale", method=name)
    return CLASSIFIERS[name].load(model)(all_poems.seven_for(query.reading))
