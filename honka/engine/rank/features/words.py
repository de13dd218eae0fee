"""Features of shared words, in any order, inflection or compound."""

import numpy as np

from honka.engine.index.vocabulary import Kind, Vocabulary, rarity, word_pair_code
from honka.engine.index.window import Column
from honka.engine.rank.matching import Features, Matches, WindowPairs, numbered

_RAREST = 4
_WORD_PAIRS = np.tril_indices(_RAREST, -1)
_NEIGHBOURING = 2


def whole_words(pairs: WindowPairs) -> Features:
    return _shared(pairs, "word", pairs.words, pairs.vocabulary.word_rarity)


def word_parts(pairs: WindowPairs) -> Features:
    return _shared(pairs, "part", pairs.parts, pairs.vocabulary.part_rarity)


def _shared(pairs: WindowPairs, field: str, matches: Matches, rarities: Column) -> Features:
    pair, value = matches.pair, rarities[matches.word]
    kind = pairs.vocabulary.arrays["word_kind"][matches.word]
    start = pairs.source.at("word_start", pair, matches.source_slot)
    in_run = pairs.run_masks[1][pair] >> start & 1
    in_stock = pairs.source.at("stock", pair, pairs.source.at("line", pair, start))
    total = pairs.total(pair, value)
    borrower, source = (
        np.einsum("wk->w", rarities.take(side.field(field)))[side.rows]
        for side in (pairs.borrower, pairs.source)
    )
    return {
        **numbered(f"{field}_rarity", pairs.largest(pair, value, 2)),
        f"{field}s": total,
        f"{field}s_nouns": pairs.total(pair, value * (kind == Kind.NOUN.value)),
        f"{field}s_verbs": pairs.total(pair, value * (kind == Kind.VERB.value)),
        f"{field}s_places": pairs.total(pair, value * (kind == Kind.PLACE.value)),
        f"{field}s_outside_runs": pairs.total(pair, value * (1 - in_run)),
        f"{field}s_in_stock_lines": pairs.total(pair, value * in_stock),
        f"{field}s_share_of_borrower": total / (1 + borrower),
        f"{field}s_share_of_source": total / (1 + source),
        f"{field}s_in_borrower": borrower,
    }


def combinations(pairs: WindowPairs, vocabulary: Vocabulary | None = None) -> Features:
    """Whether the shared words are rare together: any poem on plum blossom has 梅, 香 and 鶯."""
    vocabulary, parts = vocabulary or pairs.vocabulary, pairs.parts
    place = np.arange(len(parts.pair)) - parts.pair.searchsorted(parts.pair)
    words, here, there = table = np.zeros((3, _RAREST + 1, len(pairs)), np.int32)
    table[:, np.minimum(place, _RAREST), parts.pair] = parts.word, parts.borrower_slot, parts.source_slot
    later, earlier = _WORD_PAIRS
    together = np.zeros((len(later), len(pairs)), np.float32)
    present = words[later] > 0
    codes = word_pair_code(words[later][present], words[earlier][present])
    together[present] = rarity(vocabulary.count("word_pair", codes), vocabulary.poems)
    # Each word adds only the surprise that is left once its likeliest companion is known.
    conditional = (together - vocabulary.part_rarity[words[earlier]]).clip(0)
    surprise = sum(conditional[later == word].min(0) for word in range(1, _RAREST))
    apart_here, apart_there = (np.abs(slots[later] - slots[earlier]) for slots in (here, there))
    neighbours = (
        together * (np.maximum(apart_here, apart_there) <= _NEIGHBOURING) * (apart_here + apart_there > 0)
    )
    return {
        "neighbouring_word_pairs": np.sqrt((neighbours - 4).clip(0).sum(0)),
        "rarest_word_pair": together.max(0),
        "rare_word_pairs": np.sqrt((together - 5).clip(0).sum(0)),
        "joint_rarity": vocabulary.part_rarity[words[0]] + surprise,
    }
