"""Writing the n-gram index: whole for a corpus, or only for the terms of a few poems."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from honka.engine.index.cache import IndexChange
from honka.engine.index.terms import weights_of
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import WINDOW
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)


class Posted(NamedTuple):
    """What decides where a window is posted."""

    pk: int
    corpus: str
    terms: list[int]
    work: int


def posted(db: Connection, pks: Sequence[int]) -> list[Posted]:
    return [
        Posted(pk, corpus, terms, int(np.frombuffer(packed, WINDOW)["work"][0]))
        for pk, corpus, terms, packed in db.execute(_SQL["posted"], [list(pks)], binary=True)
    ]


def rebuild(db: Connection, corpora: Sequence[str]) -> None:
    for corpus in corpora:
        db.execute("DELETE FROM posting WHERE corpus = %s", [corpus])
        _post(db, corpus, [term for (term,) in db.execute(_SQL["terms"], [corpus], prepare=False)], None, [])


def patch(db: Connection, gone: list[Posted], added: list[Posted]) -> IndexChange:
    """Rewrite the postings of these windows' terms. A copy may have to take the place of one that is gone."""
    changed = [*gone, *added]
    corpora = sorted({window.corpus for window in changed})
    for (corpus,) in db.execute("SELECT name FROM corpus WHERE name = ANY(%s)", [corpora]).fetchall():
        own = [window for window in changed if window.corpus == corpus]
        terms, works = _terms(own), list({window.work for window in own})
        copies = db.execute(_SQL["of_works"], {"works": works, "corpus": corpus}, prepare=False)
        _post(db, corpus, terms, works, [*(window.pk for window in own), *(pk for (pk,) in copies)])
        db.execute(_SQL["drop_empty"], {"terms": terms, "corpus": corpus})
    return IndexChange(_terms(changed), [window.pk for window in gone], corpora)


def _terms(windows: list[Posted]) -> list[int]:
    return list({term for window in windows for term in window.terms})


def _post(
    db: Connection, corpus: str, terms: list[int], works: list[int] | None, withdrawn: list[int]
) -> None:
    weights = weights_of(np.array(terms, np.int64), shipped_vocabulary()).tolist()
    values = {"corpus": corpus, "terms": terms, "weights": weights, "works": works, "withdrawn": withdrawn}
    db.execute(_SQL["post"], values, prepare=False)
