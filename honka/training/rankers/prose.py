"""Trains the prose ranker on labelled passages, and on a sample of the tale's other passages."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.rank.prose_ranker import ProseRanker
from honka.engine.rank.ranking import pairs_of
from honka.engine.recall.prose import prose_candidates, prose_windows
from honka.errors import HonkaError
from honka.ingest.catalogue.offers import read_source
from honka.progress import track
from honka.schema.lexicon import load_lexicon
from honka.text.reader.reader import read
from honka.text.reading import Reading
from honka.training.gold import Label
from honka.training.rankers.examples import Example, example_of, works_named
from honka.training.rankers.fitting import fit_ranker, uncalibrated
from honka.training.rankers.listwise import calibrate

BACKGROUND = 500
# The labelled passages are about one in thirty of the Genji's.
_PLAIN_PER_QUOTING = 30


class Passage(NamedTuple):
    reading: Reading
    answers: frozenset[int] = frozenset()
    """The works of the poems that it quotes."""
    gold_set: str = ""


def labelled_passages(snapshot: IndexSnapshot, labels: Sequence[Label]) -> list[Passage]:
    lexicon = load_lexicon(snapshot.db)
    passages = []
    for label in track(labels, "Reading passages"):
        try:
            answers = works_named(snapshot, label.sources)
            passages.append(Passage(read(label.query, lexicon, "prose"), answers, label.gold_set))
        except HonkaError as error:
            raise HonkaError("general.at", place=label.place, fault=error) from error
    return passages


def other_passages(
    snapshot: IndexSnapshot, labels: Sequence[Label], everything: bool = False
) -> list[Passage]:
    """A sample, or all, of the Genji's prose that has no label. Nearly none of it quotes a poem.

    It is read as the labelled passages are, without the source's readings. The sample comes first.
    """
    labelled = {label.query.strip() for label in labels}
    records = [record for _, records in read_source("genji") for record in records if record.form == "prose"]
    texts = [record.text for record in records if record.text and record.text.strip() not in labelled]
    Random(0).shuffle(texts)
    lexicon = load_lexicon(snapshot.db)
    if everything:
        lexicon.preload()
    chosen = texts if everything else texts[:BACKGROUND]
    return [Passage(read(text, lexicon, "prose")) for text in track(chosen, "Reading the Genji")]


def prose_examples(
    snapshot: IndexSnapshot, passages: Sequence[Passage], corpora: list[str] | None
) -> Iterator[Example]:
    for passage in track(passages, "Finding candidates"):
        windows = prose_windows([passage.reading], [None])
        found = prose_candidates(snapshot, windows, corpora)
        yield example_of(pairs_of(snapshot, windows, found), passage.answers, ProseRanker)


def fit_prose_ranker(labelled: Sequence[Example], plain: Sequence[Example]) -> ProseRanker:
    """Its probability is for a passage of running prose, of which most quote nothing."""
    fitted = fit_ranker(labelled, plain[: len(labelled)])
    lists = [uncalibrated(fitted, example) for example in (*labelled, *plain)]
    log_odds, right = (np.concatenate(column) for column in zip(*lists, strict=True))
    weights = [1.0] * len(labelled) + [_PLAIN_PER_QUOTING * len(labelled) / len(plain)] * len(plain)
    calibration = calibrate(log_odds, right, np.repeat(weights, [len(scores) for scores, _ in lists]))
    return ProseRanker(fitted.arrays | {"calibration": calibration}, fitted.facts)
