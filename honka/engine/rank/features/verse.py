"""What marks a verse's allusion: words that haiku seldom have, and that stand out in a well-known poem."""

import numpy as np

from honka.engine.index import codes
from honka.engine.index.verse_counts import LAST_CLASSIC, LONGEST_PHRASE, verse_counts
from honka.engine.index.vocabulary import Kind, rarity
from honka.engine.index.window import KANA, SHORTEST_RUN, Column
from honka.engine.rank.features import table, words
from honka.engine.rank.matching import Features, WindowPairs, bits, numbered
from honka.engine.rank.network import shipped_relations
from honka.engine.rank.standing import rows_in

# The rarities of a phrase that about 50 haiku have, and of a word that about 600 have.
_UNCOMMON = 6.5
_COMMON_WORD = 4.0
_FIRST_HEIAN, _FIRST_RECENT = 800, 1100
# Nothing is known of a poem outside the catalogue, so it counts as borrowed from about twice.
_USUAL_STANDING = 1.0
_HIGH_STANDING = 2.0
_USUAL_POET = np.log(30)
RENOWN = "renown_"
"""Begins the name of each feature that does not depend on the verse."""


def rare_in_haiku(pairs: WindowPairs) -> Features:
    runs = pairs.runs
    pair, in_haiku = runs.pair, _run_rarity(pairs)
    in_both = (np.minimum(in_haiku, runs.rarity) - _UNCOMMON).clip(0)
    return {
        **numbered("haiku_rarity", pairs.largest(pair, in_haiku, 2)),
        "uncommon_in_haiku": pairs.total(pair, (in_haiku - _UNCOMMON).clip(0)),
        "uncommon_in_both": pairs.total(pair, in_both),
        "long_and_uncommon": np.sqrt(pairs.total(pair, in_both * (runs.length - SHORTEST_RUN))),
        "long_in_haiku": pairs.total(pair, (in_haiku - _UNCOMMON).clip(0) * (runs.length - 4).clip(0, 4)),
    }


def _run_rarity(pairs: WindowPairs) -> Column:
    """A long run is as rare as the rarest of its first few phrases."""
    haiku, runs, borrower = verse_counts().haiku, pairs.runs, pairs.borrower
    lengths = range(SHORTEST_RUN, LONGEST_PHRASE + 1)
    counts = np.array([haiku.count("phrase", codes.ngrams(borrower.windows["kana"], n)) for n in lengths])
    length = runs.length.clip(max=LONGEST_PHRASE)
    starts = runs.borrower_start + np.minimum(np.arange(4)[:, None], runs.length - length)
    held = counts[length - SHORTEST_RUN, borrower.rows[runs.pair], starts.clip(max=KANA - 1)]
    return rarity(held.min(0).clip(6), haiku.poems)


def words_in_haiku(pairs: WindowPairs) -> Features:
    haiku, poetry = verse_counts().haiku, pairs.vocabulary
    features: Features = {}
    for name, matches, in_haiku, in_waka in (
        ("word", pairs.words, haiku.word_rarity, poetry.word_rarity),
        ("part", pairs.parts, haiku.part_rarity, poetry.part_rarity),
    ):
        pair, word = matches.pair, matches.word
        value = (np.minimum(in_haiku[word], in_waka[word] + 1) - _COMMON_WORD).clip(0)
        is_noun = np.isin(poetry.arrays["word_kind"][word], (Kind.NOUN, Kind.PLACE))
        features |= {
            **numbered(f"haiku_{name}_rarity", pairs.largest(pair, in_haiku[word], 3)),
            f"{name}s_rare_in_both": pairs.total(pair, value),
            f"nouns_rare_in_both_as_{name}s": pairs.total(pair, value * is_noun),
        }
    together = words.combinations(pairs, haiku)
    return features | {f"haiku_{name}": column for name, column in together.items()}


def words_within(pairs: WindowPairs) -> Features:
    """The words of the verse that stand inside the poem's, as 時雨 does in 初時雨, and all shared words."""
    runs, verse, vocabulary = pairs.runs, pairs.borrower, pairs.vocabulary
    rows = verse.rows
    in_runs = np.zeros(len(pairs), np.int64)
    np.bitwise_or.at(in_runs, runs.pair, bits(runs.borrower_start, runs.borrower_start + runs.length))
    spans = bits(verse.windows["word_start"], verse.windows["word_end"])[rows]
    matched = np.zeros(spans.shape, bool)
    matched[pairs.parts.pair, pairs.parts.borrower_slot] = True
    within = (spans & in_runs[:, None] == spans) & (np.bitwise_count(spans) >= SHORTEST_RUN) & ~matched
    value = vocabulary.word_rarity[verse["word"]]
    count = (matched | within).sum(1)
    return {
        "words_within": (value * within).sum(1),
        "word_within_and_a_phrase": within.any(1) & (pairs.run_masks[0] & ~(spans * within).sum(1) != 0),
        **{f"{least}_words_shared": count >= least for least in (2, 3, 4)},
        "share_of_words": count / (spans > 0).sum(1).clip(1),
    }


def placing(pairs: WindowPairs) -> Features:
    """Which lines of the two hold the shared words. A poem is known by its opening."""
    features: Features = {}
    for name, side, mask in zip(
        ("verse", "poem"), (pairs.borrower, pairs.source), pairs.shared_masks, strict=True
    ):
        lines = side.line_masks[side.rows]
        shares = np.bitwise_count(lines & mask[:, None]) / np.bitwise_count(lines).clip(1)
        features |= {
            f"{name}_lines_touched": (shares > 0).sum(1),
            f"{name}_first_line": shares[:, 0],
            **numbered(f"{name}_line_share", np.sort(shares)[:, :-3:-1].T),
        }
    return features


def renown(pairs: WindowPairs) -> Features:
    """How well the poets of renga and haikai knew the source, whatever the verse."""
    source, counts = pairs.source, verse_counts().arrays
    fame, year, outside = table.fame_of_source(pairs), source["year"], source["place"] == 0
    standing = np.where(outside, _USUAL_STANDING, shipped_relations().standing.of(source["place"])[:, 0])
    hyakunin = rows_in(counts["hyakunin"], source["place"]) > 0
    of_poet = np.log1p(counts["poems_of_poets"][rows_in(counts["poets"], source["poet"])])
    # The anthologies' poets did not borrow from near contemporaries, so those have little standing.
    recent = (source["latest"] > _FIRST_RECENT) & (year <= LAST_CLASSIC)
    features = {
        **{name: fame[name] for name in ("kokin", "shui", "shinkokin", "ise", "quoted")},
        "hyakunin": hyakunin,
        "standing": standing,
        "classic_without_standing": np.maximum(hyakunin, fame["ise"]) * (_HIGH_STANDING - standing).clip(0),
        "poems_of_recent_poet": recent * (of_poet - _USUAL_POET),
        "before_heian": (year > 0) & (year < _FIRST_HEIAN),
        "after_shinkokin": (year > LAST_CLASSIC) & ~outside & ~hyakunin,
    }
    return {RENOWN + name: column for name, column in features.items()}


def words_borrowed(pairs: WindowPairs) -> Features:
    """Whether other poets take these very lines and words from the source."""
    features = pairs.features([shipped_relations().standing.features])
    return {
        name: column for name, column in features.items() if name not in ("standing", "outside_catalogue")
    }


GROUPS: table.Groups = {
    **{name: group for name, group in table.GROUPS.items() if name != table.FAME},
    "rarity in haiku": rare_in_haiku,
    "words in haiku": words_in_haiku,
    "words within words": words_within,
    "placing": placing,
    "words borrowed": words_borrowed,
    "renown": renown,
}
