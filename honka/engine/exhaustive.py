"""Searching with a method that scores every poem: the baselines and the paper's classifiers."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.special import expit

from honka import settings
from honka.encoders.store import recorded_encoder
from honka.engine.anthology import Anthology
from honka.engine.matching import Column
from honka.engine.paper.classifiers import CLASSIFIERS
from honka.engine.query import Query
from honka.engine.ranking import Scored, best_of_groups
from honka.engine.shelf import Shelf
from honka.engine.weights import load_weights
from honka.errors import HonkaError
from honka.text.reading import Reading

Scorer = Callable[[Anthology, Reading], Column]

BASELINES: dict[str, Scorer] = {
    "tfidf": lambda anthology, reading: anthology.ngrams.cosines(reading.key),
    "bm25": lambda anthology, reading: anthology.ngrams.bm25(reading.key),
    "nearest": lambda anthology, reading: anthology.seven_for(reading)[:, 0],
}


def classifier_path(name: str) -> Path:
    return settings.home() / "models" / f"paper-{name}.safetensors"


def rank_all(name: str, shelf: Shelf, query: Query, corpora: list[str] | None, top: int) -> Scored:
    anthology = shelf.remembered((corpora, recorded_encoder(shelf.db)), lambda: Anthology(shelf.db, corpora))
    scores = (
        BASELINES[name](anthology, query.reading)
        if name in BASELINES
        else _classified(name, anthology, query)
    )
    best = best_of_groups(scores, anthology.groups)[:top]
    stanzas = shelf.stanzas(shelf.stanzas_in(anthology.entries[best].tolist()))
    first = np.diff(stanzas["entry"], prepend=-1) != 0
    shown = scores[best] if name in BASELINES else expit(scores[best])
    return Scored(query.stanzas[:1].repeat(len(best)), stanzas[first], shown)


def _classified(name: str, anthology: Anthology, query: Query) -> Column:
    command = f"`honka train ranker --method {name} --gold DIR`"
    if not classifier_path(name).exists():
        raise HonkaError(f"The method {name} does not ship with honka. Train it with {command}.")
    model, facts = load_weights(classifier_path(name))
    if facts["encoder"] != anthology.encoder.version:
        raise HonkaError(
            f"The method {name} was trained with another encoder. Train it again with {command}."
        )
    return CLASSIFIERS[name].load(model)(anthology.seven_for(query.reading))
