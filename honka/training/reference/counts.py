"""Builds the vocabulary: the words, how many poems hold each word and phrase, and word vectors."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

from honka.engine.index import codes
from honka.engine.index.vocabulary import Vocabulary, couple
from honka.engine.index.window import RUN_LENGTHS
from honka.engine.rank.matching import unit
from honka.engine.weights import Arrays, save_weights
from honka.text.reading import Reading
from honka.text.script.kana import key_of
from honka.text.stock import makurakotoba
from honka.training.reference.words import learn_words

VECTOR_LENGTH = 32
_LONGEST_TANKA = 40


def build_vocabulary(tagged: Sequence[Reading], others: Sequence[Reading], path: Path) -> None:
    """Words are learnt from the tagged poems, and counted in the others too."""
    arrays, facts = learn_words(tagged)
    poems = [[key_of(line) for line in reading.lines] for reading in (*tagged, *others)]
    counts, held = _counts(poems, Vocabulary(arrays, facts), least=3)
    arrays |= counts | {"word_vector": _word_vectors(held, len(arrays["word_kind"]))}
    stock = " ".join(sorted({key_of(epithet) for epithet in makurakotoba()}))
    save_weights(path, arrays, {**facts, "poems": str(len(poems)), "stock": stock})


def build_prose_counts(passages: Sequence[Reading], vocabulary: Vocabulary, path: Path) -> None:
    """The same counts for prose, over stretches about as long as a tanka."""
    stretches: list[list[str]] = [[]]
    for clause in (key_of(line) for passage in passages for line in passage.lines):
        if stretches[-1] and sum(map(len, stretches[-1])) + len(clause) > _LONGEST_TANKA:
            stretches.append([])
        stretches[-1].append(clause)
    # A tale may quote one phrase several times, which does not make it common.
    counts, _ = _counts(stretches, vocabulary, least=5)
    save_weights(path, counts, {"poems": str(len(stretches))})


def _counts(texts: list[list[str]], vocabulary: Vocabulary, least: int) -> tuple[Arrays, list[NDArray[Any]]]:
    """How many texts hold each word, part, phrase and couple of parts; and each short text's words and parts.

    Words are counted as the segmenter finds them and not as tagged, so that the counts fit what is matched.
    """
    segment, parts_of = vocabulary.segmenter.content_words, vocabulary.arrays["word_parts"]
    words = [
        np.unique([0, *(token.word for line in lines for token in segment(line))])[1:] for lines in texts
    ]
    parts = [np.setdiff1d(parts_of[found], [0]) for found in words]
    short = [row for row, lines in enumerate(texts) if sum(map(len, lines)) <= _LONGEST_TANKA]
    couples = [couple(*np.array(list(combinations(parts[row], 2)), int).reshape(-1, 2).T) for row in short]
    counts = {
        "word_count": np.bincount(np.concatenate(words), minlength=len(parts_of)).astype(np.uint16),
        "word_part_count": np.bincount(np.concatenate(parts), minlength=len(parts_of)).astype(np.uint16),
        **_table("phrase", [_phrases("".join(lines)) for lines in texts], least),
        **_table("couple", couples, least),
    }
    return counts, [np.union1d(words[row], parts[row]) for row in short]


def _phrases(key: str) -> NDArray[np.int64]:
    kana = codes.encode(key)
    return np.setdiff1d(np.concatenate([codes.ngrams(kana, length) for length in (2, *RUN_LENGTHS)]), [0])


def _table(name: str, found: list[NDArray[np.int64]], least: int) -> Arrays:
    """What is left out gets the highest rarity."""
    known, counts = np.unique(np.concatenate(found), return_counts=True)
    return {
        f"{name}_code": known[counts >= least],
        f"{name}_count": counts[counts >= least].astype(np.uint16),
    }


def _word_vectors(poems: list[NDArray[Any]], size: int) -> NDArray[np.float16]:
    """Words that keep the same company lie close: an SVD of positive pointwise mutual information."""
    rows = np.repeat(np.arange(len(poems)), [len(words) for words in poems])
    holds = sparse.csr_array((np.ones(len(rows)), (rows, np.concatenate(poems))), shape=(len(poems), size))
    together = (holds.T @ holds).tocoo()
    totals = together.sum(1)
    company = totals**0.75 / (totals**0.75).sum()
    together.data = np.maximum(np.log(together.data / totals[together.row] / company[together.col]), 0)
    left, strengths, _ = svds(together, VECTOR_LENGTH, random_state=0)
    vectors = left * np.sqrt(strengths)
    vectors[totals > 0] -= vectors[totals > 0].mean(0)
    vectors[totals == 0] = 0
    return unit(vectors).astype(np.float16)
