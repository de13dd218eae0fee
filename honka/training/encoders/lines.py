"""Training line vectors: lines that share a word, or stand in one poem, should lie together."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from honka.encoders.ngrams import Indices, line_ngrams
from honka.encoders.table import NgramVectors
from honka.progress import track
from honka.text.reading import Reading, Word
from honka.text.script.kana import key_of
from honka.training.encoders.contrastive import Bags, Trainer, bags_of, commonest, rarity, with_dropout
from honka.training.encoders.words import is_noun, parts_of

DIMENSIONS = 64
VOCABULARY = 50_000
STEPS = 6000
_BATCH = 512
_VIEWS = {"shared word": 0.35, "same line": 0.2, "poem's words": 0.35, "same poem": 0.1}


def train_lines(poems: Sequence[Reading], steps: int, seed: int) -> NgramVectors:
    random = np.random.default_rng(seed)
    keys = [key_of(line) for poem in poems for line in poem.lines]
    poem_of = np.repeat(np.arange(len(poems)), [len(poem.line_ends) for poem in poems])
    distinct = np.unique(keys, return_index=True)[1]
    vocabulary = commonest([(line_ngrams([keys[line] for line in distinct]), 1)], VOCABULARY)
    lines = bags_of(vocabulary, line_ngrams(keys), len(keys))

    # Words get vectors too, in columns after the n-grams'. They only guide training, and are not kept.
    words = _word_bags(poems, first_column=len(vocabulary))
    weights = np.ones(words.shape[1], np.float32)
    weights[: len(vocabulary)] = rarity(lines) / rarity(lines).max()
    lines.resize(words.shape)
    lines_of_poem = sparse.csr_array((np.ones(len(keys), np.float32), (poem_of, np.arange(len(keys)))))
    words_of_poem = lines_of_poem @ words
    with_words = distinct[np.diff(words_of_poem.indptr)[poem_of[distinct]] > 0]
    lines_of_word = words[distinct].T.tocsr()
    holders = np.diff(lines_of_word.indptr)
    # Far flatter than their frequency, so that rare words weigh most.
    word_odds = np.where(holders > 1, holders**0.4, 0)

    def batch(view: str) -> tuple[Bags, Bags]:
        if view == "shared word":
            shared = random.choice(len(word_odds), _BATCH, p=word_odds / word_odds.sum())
            one, other = (distinct[_one_of(lines_of_word, shared, random)] for _ in range(2))
            return lines[one], lines[other]
        chosen = random.choice(distinct, _BATCH)
        if view == "same line":
            return with_dropout(lines[chosen], 0.4, random), with_dropout(lines[chosen], 0.4, random)
        if view == "same poem":
            return lines[chosen], lines[_one_of(lines_of_poem, poem_of[chosen], random)]
        chosen = random.choice(with_words, _BATCH)
        return lines[chosen], words_of_poem[poem_of[chosen]]

    trainer = Trainer(np.float32(0.3) * weights, DIMENSIONS, random)
    for view in track(random.choice(list(_VIEWS), steps, p=list(_VIEWS.values())), "Training line vectors"):
        left, right = (with_dropout(side, 0.1, random) for side in batch(view))
        trainer.step(left, right, temperature=0.1, rate=0.2, damping=3)
    return NgramVectors.quantised(vocabulary, trainer.vectors[: len(vocabulary)])


def _one_of(bags: Bags, rows: Indices, random: np.random.Generator) -> Indices:
    """A column at random from each of these rows."""
    columns: Indices = bags.indices[random.integers(bags.indptr[rows], bags.indptr[rows + 1])]
    return columns


def _word_bags(poems: Sequence[Reading], first_column: int) -> Bags:
    nouns = Counter(key_of(word.kana) for poem in poems for word in poem.words if is_noun(word))
    columns: dict[str, int] = {}
    cells = set()
    lines = [line for poem in poems for line in _words_by_line(poem)]
    for row, words in enumerate(lines):
        for part in (part for word in words for part in parts_of(word, nouns)):
            cells.add((row, columns.setdefault(part, first_column + len(columns))))
    shape = (len(lines), first_column + len(columns))
    return sparse.csr_array((np.ones(len(cells), np.float32), tuple(np.array(sorted(cells)).T)), shape=shape)


def _words_by_line(poem: Reading) -> Iterator[list[Word]]:
    starts = np.cumsum([0, *(len(word.kana) for word in poem.words)]).tolist()
    for start, end in poem.line_spans:
        yield [word for word, at in zip(poem.words, starts, strict=False) if start <= at < end]
