"""Training poem vectors: a text should lie beside its modern translation, however it is spelt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from scipy import sparse

from honka.encoders.ngrams import Ngrams, poem_ngrams, spelling_ngrams
from honka.encoders.protocol import Phrase
from honka.encoders.table import NgramVectors
from honka.progress import track
from honka.text.morae import pronounce
from honka.text.reading import Reading, Word
from honka.text.script.kana import key_of
from honka.training.encoders.contrastive import Trainer, bags_of, commonest, rarity, with_dropout
from honka.training.encoders.translations import TranslatedPoem
from honka.training.encoders.words import KANJI_LETTER, is_grammatical

DIMENSIONS = 384
VOCABULARY = 18_000
STEPS = 800
_BATCH = 512
_WINDOW_KANA = 40
_STEP = {"temperature": 0.1, "rate": 0.2, "damping": 3.0}
_DROPOUT = 0.2
_SHARES = (1, 3, 2)
"""Of the steps: translated poems, translated prose, respelt poems."""


def train_meaning(
    poems: Sequence[Reading],
    translated: Sequence[TranslatedPoem],
    prose: Sequence[TranslatedPoem],
    steps: int,
    seed: int,
) -> NgramVectors:
    random = np.random.default_rng(seed)
    views = [translated, [part for pair in prose for part in _windows(pair)], _respelt(poems, Random(seed))]
    found = [[poem_ngrams(side) for side in zip(*view, strict=True)] for view in views]

    # Poems count for more than prose, since poems are what is searched. A kanji is kept however rare it is.
    letters = {letter for view in views for pair in view for side in pair for letter in side.text}
    kanji = spelling_ngrams(sorted(filter(KANJI_LETTER.match, letters)), range(1, 2))
    weighted: list[tuple[Ngrams, float]] = [
        (side, weight) for view, weight in zip(found, (5, 0.25, 1), strict=True) for side in view
    ]
    vocabulary = commonest([*weighted, (kanji, 1000)], VOCABULARY)
    bags = [
        [bags_of(vocabulary, side, len(view)) for side in sides]
        for sides, view in zip(found, views, strict=True)
    ]

    # It starts as a random projection of TF-IDF, so what training never touches still matches itself.
    weights = rarity(sparse.vstack([*bags[0] * 4, bags[1][1][::4], *bags[2]], format="csr"))
    weights *= np.where(np.isin(vocabulary, kanji.codes), 2, 1) / weights.max()
    trainer = Trainer(0.3 * weights, DIMENSIONS, random)
    for view in track(random.choice(3, steps, p=np.divide(_SHARES, sum(_SHARES))), "Training poem vectors"):
        rows = random.choice(len(views[view]), min(_BATCH, len(views[view])), replace=False)
        left, right = (with_dropout(side[rows], _DROPOUT, random) for side in bags[view])
        trainer.step(left, right, **_STEP)
    return NgramVectors.quantised(vocabulary, trainer.vectors)


def _windows(pair: TranslatedPoem) -> Iterator[TranslatedPoem]:
    """A long sentence in parts as long as a poem, each with about the same part of the translation."""
    count = max(1, round(len(pair.poem.key) / _WINDOW_KANA))

    def part(phrase: Phrase, start: float, end: float) -> Phrase:
        return Phrase(*(s[max(0, int(len(s) * start / count)) : int(len(s) * end / count)] for s in phrase))

    for index in range(count):
        yield TranslatedPoem(
            part(pair.poem, index, index + 1), part(pair.translation, index - 0.1, index + 1.1)
        )


def _respelt(poems: Sequence[Reading], random: Random) -> list[TranslatedPoem]:
    """Each poem beside itself as a modern hand might write it: more kanji, and less of the old grammar."""
    in_kanji = defaultdict(list)
    for word in (word for poem in poems for word in poem.words):
        if KANJI_LETTER.search(word.surface):
            in_kanji[word.kana, word.pos].append(word.surface)

    def spelling(word: Word) -> str:
        others = in_kanji[word.kana, word.pos] or [
            word.lemma if KANJI_LETTER.match(word.lemma) else word.kana
        ]
        return random.choice(others) if random.random() < 0.9 else word.kana

    pairs = []
    for poem in poems:
        for modern in (False, True) if poem.words and len(poem.kana) <= _WINDOW_KANA else ():
            words = [word for word in poem.words if not is_grammatical(word) or random.random() < 0.5]
            kana = "".join(pronounce(word) if modern else word.kana for word in words)
            written = Phrase(poem.text if random.random() < 0.7 else poem.kana, poem.key)
            pairs.append(TranslatedPoem(written, Phrase("".join(map(spelling, words)), key_of(kana))))
    return pairs
