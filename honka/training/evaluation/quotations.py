"""Cross-validates the prose ranker, on labelled passages and over the whole Tale of Genji."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from honka.encoders.protocol import phrase_of
from honka.engine.baselines.all_poems import AllPoems
from honka.engine.index import codes
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.rank.prose_ranker import ProseRanker
from honka.progress import track
from honka.training.evaluation.baselines import rank_of
from honka.training.evaluation.measures import FOLDS, Figures, figures, first_right, folds_of, splits
from honka.training.gold import Label
from honka.training.rankers.examples import Example, corpora_for
from honka.training.rankers.fitting import ranked
from honka.training.rankers.prose import (
    BACKGROUND,
    Passage,
    fit_prose_ranker,
    labelled_passages,
    other_passages,
    prose_examples,
)

QUOTES = "quotes"
_CUTS = (500, 1000)
_FILTERS = (5, 6, 7)


@dataclass(frozen=True)
class TaleFigures:
    """What lies among the best hits when every passage of the tale is ranked by its best poem."""

    method: str
    hits: int
    labelled: int
    """How many labelled passages there are in all."""
    found: int
    with_the_right_poem: int


def evaluate_quotes(snapshot: IndexSnapshot, labels: Sequence[Label], within: Sequence[str]) -> list[Figures]:
    passages = labelled_passages(snapshot, labels)
    corpora = corpora_for(snapshot, [passage.answers for passage in passages], within)
    examples, folds, rankers = _by_fold(snapshot, passages, other_passages(snapshot, labels), corpora)
    gold_sets = [passage.gold_set for passage in passages]
    ranks = [
        first_right(ranked(rankers[fold], example)[1]) for example, fold in zip(examples, folds, strict=True)
    ]
    all_poems = AllPoems(snapshot.db, corpora)
    baseline = [rank_of(all_poems, all_poems.ngrams.cosines(p.reading.key), p.answers) for p in passages]
    return figures(QUOTES, gold_sets, ranks) + figures("tfidf", gold_sets, baseline)


def evaluate_tale(
    snapshot: IndexSnapshot, labels: Sequence[Label], within: Sequence[str]
) -> list[TaleFigures]:
    passages = labelled_passages(snapshot, labels)
    corpora = corpora_for(snapshot, [passage.answers for passage in passages], within)
    others = other_passages(snapshot, labels, everything=True)
    _, folds, rankers = _by_fold(snapshot, passages, others[:BACKGROUND], corpora)
    tale = [*passages, *others]
    best = []
    for fold, example in zip(
        np.r_[folds, np.arange(len(others)) % FOLDS], prose_examples(snapshot, tale, corpora), strict=True
    ):
        log_odds, right = ranked(rankers[fold], example)
        best.append((rankers[fold].probability(log_odds)[0], right[0]) if len(right) else (0, False))
    methods = {QUOTES: np.array(best), **_by_embedding(AllPoems(snapshot.db, corpora), tale)}
    return [
        TaleFigures(method, cut, len(passages), int((top < len(passages)).sum()), int(hits[top, 1].sum()))
        for method, hits in methods.items()
        for cut in _CUTS
        for top in [np.argsort(-hits[:, 0])[:cut]]
    ]


def _by_fold(
    snapshot: IndexSnapshot, passages: Sequence[Passage], others: Sequence[Passage], corpora: list[str] | None
) -> tuple[list[Example], Column, dict[int, ProseRanker]]:
    """The passages' examples and folds, and for each fold a ranker that saw none of it."""
    examples = list(prose_examples(snapshot, passages, corpora))
    plain = list(prose_examples(snapshot, others, corpora))
    folds = folds_of([passage.reading.key for passage in passages])
    rankers = {}
    for fold, (train, _) in enumerate(splits(folds)):
        unseen = [example for row, example in enumerate(plain) if row % FOLDS != fold]
        rankers[fold] = fit_prose_ranker([examples[row] for row in train], unseen)
    return examples, folds, rankers


def _by_embedding(all_poems: AllPoems, tale: Sequence[Passage]) -> dict[str, Column]:
    """Kondo's method (section 2.2 of the paper): the nearest poem among those that share an n-gram."""
    holders: dict[int, list[int]] = {}
    for row, key in enumerate(all_poems.keys):
        for length in _FILTERS:
            for gram in set(codes.ngrams(codes.encode(key), length).tolist()) - {0}:
                holders.setdefault(gram, []).append(row)
    hits = np.zeros((len(_FILTERS), len(tale), 2))
    for place, passage in enumerate(track(tale, "Searching by embedding")):
        [vector] = all_poems.encoder.encode([phrase_of(passage.reading)])
        for table, length in zip(hits, _FILTERS, strict=True):
            grams = codes.ngrams(codes.encode(passage.reading.key), length).tolist()
            if rows := [row for gram in grams for row in holders.get(gram, ())]:
                cosines = all_poems.vectors[rows] @ vector
                table[place] = cosines.max(), all_poems.works[rows[cosines.argmax()]] in passage.answers
    return {
        f"embedding with a {length}-gram filter": table for length, table in zip(_FILTERS, hits, strict=True)
    }
