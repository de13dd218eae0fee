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
from honka.training.evaluation.measures import CANDIDATES, FOLDS, Figures, figures, folds_of
from honka.training.gold import Label
from honka.training.rankers.examples import corpora_for
from honka.training.rankers.prose import fit_prose_ranker, quoted_by
from honka.training.rankers.prose_passages import (
    BACKGROUND,
    Labelled,
    in_their_tales,
    labelled_passages,
    other_passages,
    prose_examples,
    training_examples,
)

QUOTES = "quotes"
IN_TALE = "quotes, in its tale"
_BATCH = 200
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
    """Each passage alone, and if its tale is loaded, with its date and the sentences around it."""
    passages = labelled_passages(snapshot, labels)
    corpora = corpora_for(snapshot, [passage.answers for passage in passages], within)
    folds, rankers = _by_fold(snapshot, passages, other_passages(snapshot, labels), corpora)
    gold_sets, rows = [passage.gold_set for passage in passages], []
    in_tale = in_their_tales(snapshot, passages)
    versions = {QUOTES: passages} | ({IN_TALE: in_tale} if any(each.passage.tale for each in in_tale) else {})
    for method, version in versions.items():
        ranks = np.full(len(passages), np.inf)
        for fold, ranker in enumerate(rankers):
            tested = np.flatnonzero(folds == fold)
            if len(tested):
                examples = prose_examples(snapshot, [version[row] for row in tested], corpora)
                quoted = quoted_by(ranker, examples, CANDIDATES)
                right = examples.right[quoted.best]
                np.minimum.at(ranks, tested[quoted.passage[right]], quoted.rank[right] + 1)
        rows += figures(method, gold_sets, ranks.tolist())
    all_poems = AllPoems(snapshot.db, corpora)
    baseline = [
        rank_of(all_poems, all_poems.ngrams.cosines(p.passage.reading.key), p.answers) for p in passages
    ]
    return rows + figures("tfidf", gold_sets, baseline)


def evaluate_tale(
    snapshot: IndexSnapshot, labels: Sequence[Label], within: Sequence[str]
) -> list[TaleFigures]:
    passages = labelled_passages(snapshot, labels)
    corpora = corpora_for(snapshot, [passage.answers for passage in passages], within)
    others = other_passages(snapshot, labels, everything=True)
    folds, rankers = _by_fold(snapshot, passages, others[:BACKGROUND], corpora)
    tale, folds = [*passages, *others], np.r_[folds, np.arange(len(others)) % FOLDS]
    best = np.zeros((len(tale), 2))
    batches = [
        (ranker, rows)
        for fold, ranker in enumerate(rankers)
        for rows in np.array_split(np.flatnonzero(folds == fold), len(tale) // FOLDS // _BATCH + 1)
    ]
    for ranker, rows in track(batches, "Ranking the tale"):
        examples = prose_examples(snapshot, [tale[row] for row in rows], corpora)
        quoted = quoted_by(ranker, examples, 1)
        first = quoted.rank == 0
        best[rows[quoted.passage[first]]] = np.c_[quoted.probability, examples.right[quoted.best]][first]
    methods = {QUOTES: best, **_by_embedding(AllPoems(snapshot.db, corpora), tale)}
    return [
        TaleFigures(method, cut, len(passages), int((top < len(passages)).sum()), int(hits[top, 1].sum()))
        for method, hits in methods.items()
        for cut in _CUTS
        for top in [np.argsort(-hits[:, 0])[:cut]]
    ]


def _by_fold(
    snapshot: IndexSnapshot,
    passages: Sequence[Labelled],
    others: Sequence[Labelled],
    corpora: list[str] | None,
) -> tuple[Column, list[ProseRanker]]:
    """The passages' folds, and for each fold a ranker that saw none of it."""
    examples = training_examples(snapshot, passages, others, corpora)
    folds = folds_of([each.passage.reading.key for each in passages])
    every_fold = np.r_[folds, np.arange(len(examples.labelled) - len(passages)) % FOLDS]
    return folds, [fit_prose_ranker(examples, every_fold != fold) for fold in range(FOLDS)]


def _by_embedding(all_poems: AllPoems, tale: Sequence[Labelled]) -> dict[str, Column]:
    """Kondo's method (section 2.2 of the paper): the nearest poem among those that share an n-gram."""
    holders: dict[int, list[int]] = {}
    for row, key in enumerate(all_poems.keys):
        for length in _FILTERS:
            for gram in set(codes.ngrams(codes.encode(key), length).tolist()) - {0}:
                holders.setdefault(gram, []).append(row)
    hits = np.zeros((len(_FILTERS), len(tale), 2))
    for place, (passage, answers, _) in enumerate(track(tale, "Searching by embedding")):
        [vector] = all_poems.encoder.encode([phrase_of(passage.reading)])
        for table, length in zip(hits, _FILTERS, strict=True):
            grams = codes.ngrams(codes.encode(passage.reading.key), length).tolist()
            if rows := [row for gram in grams for row in holders.get(gram, ())]:
                cosines = all_poems.vectors[rows] @ vector
                table[place] = cosines.max(), all_poems.works[rows[cosines.argmax()]] in answers
    return {
        f"embedding with a {length}-gram filter": table for length, table in zip(_FILTERS, hits, strict=True)
    }
