"""Training the window encoder on labelled borrowings, on likely ones, and on made-up ones."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from honka.engine.index import codes
from honka.engine.index.fame import shipped_fame
from honka.engine.index.vectors import (
    DIMENSIONS,
    FIRST_PART,
    FIRST_WORD,
    lines_of_tokens,
    rows_of,
    tokens_of,
    word_numbering,
)
from honka.engine.index.verse_counts import LAST_CLASSIC
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import LINES, Column, Windows
from honka.model_files import save_weights
from honka.progress import track
from honka.training.encoders.canon import Canon
from honka.training.encoders.contrastive import Bags, Trainer
from honka.training.labels.pairs import TEST_CORPORA, LabelledPair
from honka.training.rankers.listwise import fit_logistic

STEPS = 400
_BATCH = 1024
_LABELLED, _LIKELY = 64, 384
"""Pairs of each kind in a batch. The rest are made up."""
_LIKELY_PER_POEM = 4
_COPY_COSINE = 0.7
_COMMON_WINDOWS = 1500
_CHUNK = 1000
# The kinds of token: kana bigrams, trigrams, words and parts of words.
_FIRST_OF_KIND = np.array([0, 1 << 2 * codes.KANA_BITS, FIRST_WORD, FIRST_PART])
_LEAST_WINDOWS = np.array([2, 12, 2, 2])
_KIND_WEIGHTS = np.array([0.5, 0.8, 1, 1.5])
_COSINE_PER_LOG_ODDS = 0.04
_FAME_PENALTY = 5.0


def train_window_encoder(
    canon: Canon, labels: Sequence[LabelledPair], path: Path, steps: int = STEPS, seed: int = 0
) -> None:
    random = np.random.default_rng(seed)
    tokens = tokens_of(canon.windows)
    known, counts = np.unique(tokens, return_counts=True)
    kind = _FIRST_OF_KIND.searchsorted(known, "right") - 1
    known, counts, kind = (column[counts >= _LEAST_WINDOWS[kind]] for column in (known, counts, kind))
    rarity = np.log(len(tokens) / counts).clip(0)
    weights = (np.sqrt(_KIND_WEIGHTS[kind]) * rarity**0.75 * (known > 0)).astype(np.float32)
    sampler = _Sampler(canon.windows, rows_of(tokens, known), tokens >= FIRST_WORD, len(known), random)

    tfidf = sampler.bags(np.arange(len(tokens))) * weights
    tfidf = sparse.csr_array(tfidf * (1 / np.sqrt((tfidf * tfidf).sum(1)).clip(1e-6))[:, None])
    labelled = _labelled_pairs(canon, labels, tfidf)
    of_fame = _weights_of_fame(canon.windows, labelled[:, 1])
    bonus = canon.windows["fame"][:, : len(of_fame)] @ of_fame
    likely = _likely_pairs(canon, sparse.csr_array(tfidf * (counts < _COMMON_WINDOWS)), bonus / 2)
    # Made-up borrowers take mostly from the poems that real ones take from.
    is_classic = canon.windows["year"] <= LAST_CLASSIC
    odds = np.exp(bonus / _COSINE_PER_LOG_ODDS / 2) * np.where(is_classic, 1, 0.1)

    trainer = Trainer(0.3 * weights / weights.max(), DIMENSIONS - 1, random)
    for _ in track(range(steps), "Training window vectors"):
        real = np.vstack([random.permutation(labelled)[:_LABELLED], random.choice(likely, _LIKELY)])
        sources = random.choice(len(odds), _BATCH - len(real), p=odds / odds.sum())
        borrowers = sparse.vstack([sampler.thinned(real[:, 0]), sampler.borrowers_of(sources)], format="csr")
        trainer.step(
            borrowers, sampler.thinned(np.r_[real[:, 1], sources]), temperature=0.08, rate=0.2, damping=3
        )

    largest = np.abs(trainer.vectors).max(1)
    scales = np.ceil(largest / largest.max() * 255)
    steps_of_one = scales.clip(1) * largest.max() / 255 / 127
    arrays = {
        "tokens": known.astype(np.int32),
        "vectors": np.rint(trainer.vectors / steps_of_one[:, None]).astype(np.int8),
        "scales": scales.astype(np.uint8),
        "standing": of_fame.astype(np.float32),
    }
    facts = {"fame": " ".join(shipped_fame().names), "words": word_numbering(shipped_vocabulary())}
    save_weights(path, arrays, facts)


class _Sampler:
    """Bags of some of the tokens of windows."""

    def __init__(
        self, windows: Windows, rows: Column, is_word: Column, size: int, random: np.random.Generator
    ) -> None:
        self._rows, self._lines, self._is_word = rows, lines_of_tokens(windows), is_word
        self._size, self._random = size, random

    def bags(self, windows: Column, kept: Column | bool = True) -> Bags:
        rows = self._rows[windows]
        held = (rows > 0) & kept
        columns = np.ones(held.sum(), np.float32), rows[held], np.r_[0, held.sum(1).cumsum()]
        return sparse.csr_array(columns, shape=(len(windows), self._size))

    def thinned(self, windows: Column) -> Bags:
        return self.bags(windows, self._chance(windows, 0.9))

    def borrowers_of(self, sources: Column) -> Bags:
        """Some lines of each source and a few more of its words, with the other lines of any poem."""
        count = len(sources)
        taken = self._random.random((count, LINES)) < 0.25
        taken[np.arange(count), self._random.integers(LINES, size=count)] = True
        others = self._random.integers(len(self._rows), size=count)
        in_lines, replaced = (np.take_along_axis(taken, self._lines[side], 1) for side in (sources, others))
        borrowed = in_lines & self._chance(sources, 0.8)
        borrowed |= self._is_word[sources] & self._chance(sources, 0.25)
        return self.bags(sources, borrowed) + self.bags(others, ~replaced)

    def _chance(self, windows: Column, probability: float) -> Column:
        return self._random.random((len(windows), self._rows.shape[1]), np.float32) < probability


def _labelled_pairs(canon: Canon, labels: Sequence[LabelledPair], tfidf: Bags) -> Column:
    """The windows of each borrower and its honka. Of a long poem's windows, the closest is meant."""
    starts = canon.windows["entry"].searchsorted(np.arange(len(canon.ids) + 1))
    spans = {poem_id: slice(starts[row], starts[row + 1]) for row, poem_id in enumerate(canon.ids)}
    pairs = []
    for label in labels:
        if label.relation == "honka" and label.borrower in spans and label.source in spans:
            borrower, source = spans[label.borrower], spans[label.source]
            cosines = (tfidf[borrower] @ tfidf[source].T).toarray()
            here, there = np.unravel_index(cosines.argmax(), cosines.shape)
            pairs.append((borrower.start + here, source.start + there))
    return np.array(pairs)


def _weights_of_fame(windows: Windows, sources: Column) -> Column:
    """What each feature of fame adds to a cosine: a ridge logistic regression of being someone's honka."""
    fame = shipped_fame()
    known = np.flatnonzero(windows["fame"][:, : len(fame.anthologies)].any(1))
    table, borrowed = windows["fame"][known, : len(fame.names)].astype(float), np.isin(known, sources)
    centred = np.column_stack([table - table.mean(0), np.ones(len(table))])
    weights = fit_logistic(centred.T, borrowed, np.ones(len(table)), _FAME_PENALTY)
    # Each poem is in one anthology, so this gives the average one the 0 of a poem whose fame is unknown.
    weights[: len(fame.anthologies)] -= (table @ weights[:-1]).mean()
    return _COSINE_PER_LOG_ODDS * weights[:-1]


def _likely_pairs(canon: Canon, tfidf: Bags, bonus: Column) -> Column:
    """Each poem of odd number with the older poems closest to it by TF-IDF. A copy of another is left out."""
    year = canon.windows["year"]
    odd = np.array([bool(re.search(r":\d*[13579](?!\d)", poem_id)) for poem_id in canon.ids])
    borrowers = np.flatnonzero(odd[canon.windows["entry"]] & ~np.isin(canon.corpora(), TEST_CORPORA))
    sources = np.flatnonzero(year <= LAST_CLASSIC)
    columns = sparse.csr_array(tfidf[sources].T)
    pairs = []
    for start in track(range(0, len(borrowers), _CHUNK), "Finding likely pairs"):
        these = borrowers[start : start + _CHUNK]
        cosines = (tfidf[these] @ columns).toarray() * (these[:, None] != sources)
        older = year[sources] < year[these, None]
        kept = older.any(1) & (cosines.max(1) < _COPY_COSINE)
        scores = np.where(older, cosines + bonus[sources].astype(np.float32), -np.inf)[kept]
        for _ in range(_LIKELY_PER_POEM):
            best = scores.argmax(1)
            pairs.append(np.column_stack([these[kept], sources[best]]))
            scores[np.arange(len(best)), best] = -np.inf
    return np.vstack(pairs)
