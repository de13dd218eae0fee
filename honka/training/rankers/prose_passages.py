"""The passages that the prose ranker learns from, and their candidates' features."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from honka.engine.explain.evidence import Text
from honka.engine.index.passage import Passage, prose_windows
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Column
from honka.engine.rank.features.setting import Setting
from honka.engine.rank.matching import Features
from honka.engine.rank.prose_pairs import ProsePairs
from honka.engine.rank.prose_ranker import ProseRanker
from honka.engine.rank.quoted_spans import setting_of
from honka.engine.rank.ranking import pairs_of
from honka.engine.recall.candidates import Candidates
from honka.engine.recall.prose import prose_candidates
from honka.engine.situating import situate
from honka.errors import at_place
from honka.ingest.catalogue.offers import records_of
from honka.progress import track
from honka.schema.lexicon import load_lexicon
from honka.text.reader.reader import read
from honka.training.gold import Label
from honka.training.rankers.examples import works_named
from honka.training.rankers.synthetic import SYNTHETIC
from honka.training.rankers.synthetic_prose import synthetic_quotations

BACKGROUND = 500
PLAIN = "plain"
_CHUNK = 3000


class Labelled(NamedTuple):
    passage: Passage
    answers: frozenset[int] = frozenset()
    """The works of the poems that it quotes."""
    gold_set: str = PLAIN


class ProseExamples(NamedTuple):
    """Many passages, with a row for each candidate."""

    labelled: Sequence[Labelled]
    setting: Setting
    wording: Features
    right: Column

    def of_set(self, name: str) -> Column:
        return np.array([each.gold_set == name for each in self.labelled])


def labelled_passages(snapshot: IndexSnapshot, labels: Sequence[Label]) -> list[Labelled]:
    """Each stands alone, with no date and no neighbours."""
    lexicon = load_lexicon(snapshot.db)
    passages = []
    for label in track(labels, "Reading passages"):
        with at_place(label.place):
            answers = works_named(snapshot, label.sources)
            passages.append(Labelled(Passage(read(label.query, lexicon, "prose")), answers, label.gold_set))
    return passages


def other_passages(
    snapshot: IndexSnapshot, labels: Sequence[Label], everything: bool = False
) -> list[Labelled]:
    """A sample, or all, of the Genji's prose that has no label. Nearly none of it quotes a poem.

    It is read as the labelled passages are, without the source's readings. The sample comes first.
    """
    labelled = {label.query.strip() for label in labels}
    records = records_of("genji", "prose")
    texts = [record.text for record in records if record.text and record.text.strip() not in labelled]
    Random(0).shuffle(texts)
    lexicon = load_lexicon(snapshot.db)
    if everything:
        lexicon.preload()
    chosen = texts if everything else texts[:BACKGROUND]
    readings = (read(text, lexicon, "prose") for text in track(chosen, "Reading the Genji"))
    return [Labelled(Passage(reading)) for reading in readings if reading.kana]


def synthetic_passages(
    snapshot: IndexSnapshot, plain: Sequence[Labelled], corpora: list[str] | None, seed: str = "train"
) -> list[Labelled]:
    made = synthetic_quotations(snapshot, [each.passage.reading for each in plain], corpora, seed)
    return [
        Labelled(replace(each.passage, reading=reading), frozenset([work]), SYNTHETIC)
        for each, (reading, work) in zip(plain, made, strict=True)
    ]


def in_their_tales(snapshot: IndexSnapshot, labelled: Sequence[Labelled]) -> list[Labelled]:
    """As `quotes` sees them: a passage of a loaded tale has its date and its neighbours."""
    passages = situate(snapshot.db, [Text(each.passage.reading) for each in labelled])
    return [each._replace(passage=passage) for each, passage in zip(labelled, passages, strict=True)]


def training_examples(
    snapshot: IndexSnapshot,
    labelled: Sequence[Labelled],
    plain: Sequence[Labelled],
    corpora: list[str] | None,
) -> ProseExamples:
    """The labelled passages come first, then the plain ones, and then one synthetic for every five labelled.

    Every other passage is in its tale, and the rest are alone, as users give both.
    """
    real = [*labelled, *plain]
    real[::2] = in_their_tales(snapshot, real[::2])
    synthetic = synthetic_passages(snapshot, plain[: len(labelled) // 5], corpora)
    return prose_examples(snapshot, [*real, *synthetic], corpora)


def prose_examples(
    snapshot: IndexSnapshot, labelled: Sequence[Labelled], corpora: list[str] | None
) -> ProseExamples:
    passages = [each.passage for each in labelled]
    windows = prose_windows(passages)
    found = prose_candidates(snapshot, windows, corpora).every
    parts = []
    for start in range(0, len(found.query), _CHUNK):
        some = Candidates(found.query[start : start + _CHUNK], found.window[start : start + _CHUNK])
        pairs = ProsePairs.of(pairs_of(snapshot, windows, some))
        parts.append(
            {name: column for group in ProseRanker.groups.values() for name, column in group(pairs).items()}
        )
    wording = {name: np.concatenate([part[name] for part in parts], dtype=np.float32) for name in parts[0]}
    setting = setting_of(snapshot, passages, windows, found)
    answers = [at << 32 | work for at, each in enumerate(labelled) for work in each.answers]
    return ProseExamples(labelled, setting, wording, np.isin(setting.passage << 32 | setting.work, answers))
