"""Builds the vocabulary: the words, and how many poems hold each word and phrase."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from honka.engine.index import codes
from honka.engine.index.vocabulary import Vocabulary, word_pair_code
from honka.engine.index.window import RUN_LENGTHS
from honka.model_files import Arrays, save_weights
from honka.text.old_japanese import heian_line
from honka.text.reading import Reading
from honka.text.script.kana import key_of
from honka.text.word_lists import makurakotoba
from honka.training.reference.words import learn_words

_LONGEST_TANKA = 40


def build_vocabulary(tagged: Sequence[Reading], others: Sequence[Reading], path: Path) -> None:
    """Words are learnt from the tagged poems, and counted in the others too."""
    arrays, facts = learn_words(tagged)
    poems = [[heian_line(key_of(line)) for line in reading.lines] for reading in (*tagged, *others)]
    arrays |= count_in(poems, Vocabulary(arrays, facts), least=3)
    stock = " ".join(sorted({heian_line(key_of(epithet)) for epithet in makurakotoba()}))
    save_weights(path, arrays, {**facts, "poems": str(len(poems)), "stock": stock})


def build_prose_counts(passages: Sequence[Reading], vocabulary: Vocabulary, path: Path) -> None:
    """The same counts for prose, over runs of clauses about as long as a tanka."""
    chunks: list[list[str]] = [[]]
    for clause in (heian_line(key_of(line)) for passage in passages for line in passage.lines):
        if chunks[-1] and sum(map(len, chunks[-1])) + len(clause) > _LONGEST_TANKA:
            chunks.append([])
        chunks[-1].append(clause)
    # A tale may quote one phrase several times, which does not make it common.
    counts = count_in(chunks, vocabulary, least=5)
    save_weights(path, counts, {"poems": str(len(chunks))})


def count_in(texts: list[list[str]], vocabulary: Vocabulary, least: int) -> Arrays:
    """How many texts hold each word, part, phrase and pair of parts.

    Words are counted as the segmenter finds them and not as tagged, so that the counts fit what is matched.
    """
    segment, parts_of = vocabulary.segmenter.content_words, vocabulary.arrays["word_parts"]
    words = [
        np.unique([0, *(token.word for line in lines for token in segment(line))])[1:] for lines in texts
    ]
    parts = [np.setdiff1d(parts_of[found], [0]) for found in words]
    short = [row for row, lines in enumerate(texts) if sum(map(len, lines)) <= _LONGEST_TANKA]
    word_pairs = [
        word_pair_code(*np.array(list(combinations(parts[row], 2)), int).reshape(-1, 2).T) for row in short
    ]
    return {
        "word_count": np.bincount(np.concatenate(words), minlength=len(parts_of)).astype(np.uint16),
        "word_part_count": np.bincount(np.concatenate(parts), minlength=len(parts_of)).astype(np.uint16),
        **_table("phrase", [_phrases("".join(lines)) for lines in texts], least),
        **_table("word_pair", word_pairs, least),
    }


def _phrases(key: str) -> NDArray[np.int64]:
    kana = codes.encode(key)
    return np.setdiff1d(np.concatenate([codes.ngrams(kana, length) for length in (2, *RUN_LENGTHS)]), [0])


def _table(name: str, found: list[NDArray[np.int64]], least: int) -> Arrays:
    """Codes that fewer than `least` texts hold are left out, and so get the highest rarity."""
    known, counts = np.unique(np.concatenate(found), return_counts=True)
    return {
        f"{name}_code": known[counts >= least],
        f"{name}_count": counts[counts >= least].astype(np.uint16),
    }
