"""Two tables made from the tagged Hachidaishū and the canon: missed words, and each word's topic."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from honka.engine.index.missed_words import checksums
from honka.engine.index.topics import TOPIC_SCALE
from honka.engine.index.vocabulary import Vocabulary
from honka.engine.index.window import KANA, LINES, KeyedText, Windows, make_windows
from honka.model_files import save_weights
from honka.text.old_japanese import heian_key
from honka.text.reading import Reading
from honka.training.reference.words import kind_of_word

_DIMENSIONS = 32


def build_missed_words(tagged: Sequence[Reading], vocabulary: Vocabulary, path: Path) -> None:
    tanka = [poem for poem in tagged if 0 < len(poem.key) <= KANA and len(poem.line_ends) <= LINES]
    windows, _ = make_windows([KeyedText(poem.key, poem.line_ends) for poem in tanka], vocabulary)
    missed: dict[int, list[tuple[int, int, int]]] = {}
    for poem, window, checksum in zip(tanka, windows, checksums(windows).tolist(), strict=True):
        key = heian_key(poem.key, poem.line_ends)
        found = set(zip(window["word_start"].tolist(), window["word_end"].tolist(), strict=True))
        spans = pairwise(accumulate((len(word.kana) for word in poem.words), initial=0))
        missed[checksum] = []
        for word, (start, end) in zip(poem.words, spans, strict=True):
            forms = [
                form
                for form in vocabulary.segmenter.forms_of(key[start:end])
                if form.word and vocabulary.arrays["word_kind"][form.word] == kind_of_word(word)
            ]
            if forms and (start, end) not in found:
                missed[checksum].append((min(forms, key=lambda form: form.cost).word, start, end))
    rows = np.array([(checksum, *word) for checksum in sorted(missed) for word in missed[checksum]]).T
    types = {"checksum": np.uint32, "word": np.uint16, "word_start": np.uint8, "word_end": np.uint8}
    save_weights(path, {name: row.astype(types[name]) for name, row in zip(types, rows, strict=True)}, {})


def build_topics(poems: Windows, words: int, path: Path) -> None:
    """A truncated SVD of the pointwise mutual information of two words in a poem (Levy and Goldberg 2014)."""
    poem, slot = np.nonzero(poems["part"])
    held = sparse.csr_array((np.ones(len(poem)), (poem, poems["part"][poem, slot])), (len(poems), words))
    together = (held.T @ held).toarray()
    alone = together.diagonal()
    information = np.log((together + 1) / (np.outer(alone, alone) / len(poems) + 1))
    np.fill_diagonal(information, 0)
    left, strengths, _ = svds(information, _DIMENSIONS, random_state=0)
    vectors = left * np.sqrt(strengths) * (alone > 0)[:, None]
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    save_weights(path, {"vectors": np.rint(units * TOPIC_SCALE).astype(np.int8)}, {})
