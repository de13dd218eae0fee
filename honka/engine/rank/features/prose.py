"""What marks a quotation: a phrase that is rare in prose and prominent in a poem."""

import numpy as np

from honka.engine.index import codes
from honka.engine.index.vocabulary import Kind, prose_vocabulary
from honka.engine.index.window import KANA, LINES, Column
from honka.engine.rank.features import lines, phrases, spans, words
from honka.engine.rank.features.key_phrases import key_phrases
from honka.engine.rank.features.table import Groups
from honka.engine.rank.matching import Features, WindowPairs, bits, numbered
from honka.engine.rank.prose_pairs import ProsePairs

# The rarity, in either corpus, above which a phrase is more than idiom.
_UNCOMMON = 6.0
_RARE_WORD = 4.0
_QUOTING_PARTICLE = codes.encode("と")[0]
_CLOSE_KANA = 10


def rare_in_prose(pairs: WindowPairs) -> Features:
    runs = pairs.runs
    pair, in_prose = runs.pair, runs.borrower_rarity
    in_both = (np.minimum(in_prose - 1, runs.rarity) - _UNCOMMON).clip(0)
    return {
        **numbered("prose_rarity", pairs.largest(pair, in_prose, 2)),
        "uncommon_in_prose": pairs.total(pair, (in_prose - _UNCOMMON).clip(0)),
        "uncommon_in_both": pairs.total(pair, in_both),
        "long_and_uncommon": np.sqrt(pairs.total(pair, in_both * (runs.length - 3))),
    }


def prominence(pairs: WindowPairs) -> Features:
    """Where the phrase stands in the poem, and whether the prose sets it off."""
    runs = pairs.runs
    pair, start = runs.pair, runs.source_start
    weight = np.sqrt((runs.borrower_rarity - _UNCOMMON).clip(0) * (runs.length - 2))
    source_lines = pairs.source.line_masks[pairs.source.rows[pair]]
    taken = bits(start, start + runs.length)[:, None]
    line_starts = source_lines & -source_lines
    end = runs.borrower_start + runs.length
    following = [pairs.borrower.at("kana", pair, np.minimum(end + step, KANA - 1)) for step in (0, 1)]
    conditions = {
        "opens_a_line": (line_starts & taken & (taken >> 2)).any(1),
        "is_a_line": ((source_lines & taken == source_lines) & (source_lines > 0)).any(1),
        "opens_the_poem": start == 0,
        "closes_the_poem": pairs.source.at("line", pair, np.minimum(start + 1, KANA - 1)) == LINES - 1,
        "opens_a_clause": (pairs.borrower.at("line_end", pair) == runs.borrower_start[:, None]).any(1)
        | (runs.borrower_start == 0),
        "quoted_with_to": (following[0] == _QUOTING_PARTICLE) | (following[1] == _QUOTING_PARTICLE),
    }
    return {name: pairs.total(pair, weight * met) for name, met in conditions.items()}


def poetic_words(pairs: WindowPairs) -> Features:
    """Shared words that prose seldom uses, above all where they stand close together."""
    features: Features = {}
    prose, poetry = prose_vocabulary(), pairs.vocabulary
    for name, matches, rarity, poetic in (
        ("word", pairs.words, prose.word_rarity, poetry.word_rarity),
        ("part", pairs.parts, prose.part_rarity, poetry.part_rarity),
    ):
        pair, word = matches.pair, matches.word
        start, end = (
            pairs.borrower.at(field, pair, matches.borrower_slot) for field in ("word_start", "word_end")
        )
        value = (rarity[word] - _RARE_WORD / 2).clip(0)
        kind = poetry.arrays["word_kind"][word]
        features |= {
            **numbered(f"prose_{name}_rarity", pairs.largest(pair, value, 3)),
            f"prose_{name}s": pairs.total(pair, value),
            f"prose_{name}s_nouns": pairs.total(pair, value * ((kind == Kind.NOUN) | (kind == Kind.PLACE))),
            f"prose_{name}s_short": pairs.total(pair, value * (end - start < 3)),
            f"{name}s_rare_in_both": pairs.total(
                pair, (np.minimum(rarity[word], poetic[word]) - _RARE_WORD).clip(0)
            ),
            f"prose_{name}s_together": _densest(pairs, pair, start, value),
        }
    return features


def _densest(pairs: WindowPairs, pair: Column, start: Column, value: Column) -> Column:
    """For each pair, the highest sum of values that start within a few kana of each other."""
    sums = np.bincount(
        (start.astype(np.intp) // 2 + 1) * len(pairs) + pair, value, (KANA // 2 + 1) * len(pairs)
    )
    running = sums.reshape(KANA // 2 + 1, len(pairs)).cumsum(0)
    densest: Column = (running[_CLOSE_KANA // 2 :] - running[: -(_CLOSE_KANA // 2)]).max(0)
    return densest


def prose_combinations(pairs: WindowPairs) -> Features:
    in_prose = words.combinations(pairs, prose_vocabulary())
    return {f"prose_{name}": column for name, column in in_prose.items()}


def prose_bigrams(pairs: WindowPairs) -> Features:
    return phrases.kana_bigrams(pairs, prose_vocabulary())


def word_pairs(pairs: WindowPairs) -> Features:
    assert isinstance(pairs, ProsePairs)
    pair, calls = pairs.calls
    return {
        "pair_stands_for_it": pairs.largest(pair, np.sqrt(calls.share))[0],
        "reworded": pairs.total(pairs.reworded.pair),
    }


def key_phrase_shares(pairs: WindowPairs) -> Features:
    """Without each cue's count. It repeats the poem's, and its weight would then punish famous phrases."""
    return {name: column for name, column in key_phrases(pairs).items() if not name.endswith("_takers")}


GROUPS: Groups = {
    "kana runs": phrases.kana_runs,
    "rarity in prose": rare_in_prose,
    "prominence": prominence,
    "kana bigrams": prose_bigrams,
    "line vectors": lines.line_vectors,
    "whole and stock lines": lines.whole_lines,
    "parts of words": words.word_parts,
    "poetic words": poetic_words,
    "word combinations": words.combinations,
    "word combinations in prose": prose_combinations,
    "spans": spans.span_features,
    "word pairs": word_pairs,
    "key phrases": key_phrase_shares,
}
