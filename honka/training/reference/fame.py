"""Gathers the features of each poem's fame from other corpora. No label is looked at."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from honka.engine.baselines.ngram_counts import NgramCounts
from honka.engine.index import codes
from honka.engine.index.vocabulary import Vocabulary
from honka.engine.index.window import FAME, KANA, RUN_LENGTHS, Column
from honka.ingest.copies.candidate_pairs import near_pairs
from honka.ingest.copies.likeness import is_possible_variant, is_rereading
from honka.model_files import save_weights
from honka.text.reading import Reading

_OLD_ANTHOLOGIES = 3
_FOLDS = 10
_QUOTED_KANA = 8
_FEW = 4


def build_fame(
    anthologies: Mapping[str, Mapping[str, Reading]],
    selections: Mapping[str, Sequence[Reading]],
    tale: Sequence[str],
    vocabulary: Vocabulary,
    path: Path,
) -> None:
    """`anthologies` holds each one's poems by id, oldest first, and `tale` the kana keys of some prose."""
    poems = [poem for anthology in anthologies.values() for poem in anthology.values()]
    anthology = np.repeat(np.arange(len(anthologies)), list(map(len, anthologies.values())))
    chosen = [_copied(poems, others, name == "manyo") for name, others in selections.items()]
    columns = [
        *(anthology == place for place in range(len(anthologies))),
        *chosen,
        _copied(poems),
        _quoted(poems, tale, vocabulary),
        _old_style(poems, anthology),
    ]
    features = np.zeros((len(poems), FAME), np.float16)
    features[:, : len(columns)] = np.transpose(columns)
    facts = {
        "ids": " ".join(poem_id for poems_of in anthologies.values() for poem_id in poems_of),
        "anthologies": " ".join(anthologies),
        "names": " ".join([*anthologies, *selections, "repeated", "quoted", "old_style"]),
    }
    save_weights(path, {"features": features}, facts)


def _copied(poems: Sequence[Reading], others: Sequence[Reading] = (), old_script: bool = False) -> Column:
    """Whether each poem has a copy among the others, or if there are none, among the poems themselves."""
    texts = [(poem.key, poem.line_ends) for poem in (*poems, *others)]
    found = np.zeros(len(texts), bool)
    for a, b in near_pairs(texts, range(len(poems) if others else 0, len(texts))):
        if a < len(poems) and (
            is_possible_variant(texts[a][0], texts[b][0])
            or (old_script and is_rereading(texts[b][0], texts[a][0]))
        ):
            found[[a, b]] = True
    return found[: len(poems)]


def _quoted(poems: Sequence[Reading], tale: Sequence[str], vocabulary: Vocabulary) -> Column:
    """How often the tale has a rare phrase that opens one of a tanka's lines, on a log scale."""
    phrases, counts = np.unique(codes.ngrams(codes.encode(" ".join(tale)), _QUOTED_KANA), return_counts=True)
    in_tale = dict(zip(phrases[1:].tolist(), counts[1:].tolist(), strict=True))
    quotations = np.zeros(len(poems))
    for row, poem in enumerate(poems):
        if len(poem.key) <= KANA:
            kana, starts = codes.encode(poem.key), [start for start, _ in poem.line_spans]
            rare = vocabulary.count("phrase", codes.ngrams(kana, RUN_LENGTHS[-1])[starts]) < _FEW
            found = [
                in_tale.get(phrase, 0) for phrase in codes.ngrams(kana, _QUOTED_KANA)[starts][rare].tolist()
            ]
            # A phrase that the tale uses all the time is its own idiom.
            quotations[row] = sum(min(count, _FEW - 1) for count in found if count < 2 * _FEW)
    return np.log1p(quotations)


def _old_style(poems: Sequence[Reading], anthology: Column) -> Column:
    """For a poem of a later anthology, how much its wording is that of the first three.

    Later anthologies mix old poems with new. Each is judged by a ridge regression that never saw it.
    """
    table = NgramCounts([poem.key for poem in poems]).tfidf
    old = anthology < _OLD_ANTHOLOGIES
    fold = np.random.default_rng(0).permutation(len(poems)) % _FOLDS
    style = np.zeros(len(poems))
    for held_out in range(_FOLDS):
        learnt = fold != held_out
        weights = lsqr(sparse.csr_array(table[learnt]), old[learnt] - old.mean(), damp=1.7)[0]
        style[~learnt] = table[~learnt] @ weights
    return np.where(old, 0, (style - style[~old].mean()) / style[~old].std())
