"""Where in a window of prose a poem is heard, and how surprising those words would be by chance."""

from typing import NamedTuple

import numpy as np

from honka.engine.index import codes
from honka.engine.index.vocabulary import Vocabulary, prose_vocabulary
from honka.engine.index.window import KANA, RARITY_SCALE, SHORTEST_RUN, Column
from honka.engine.rank.matching import Features, WindowPairs

_LONGEST_HISTORY = 4
_SMOOTHING = 20
# In nats: what chance alone gives a shared run or word, and what each unshared kana inside a span costs.
_CHANCE_RUN, _CHANCE_WORD, _GAP = 6.0, 1.5, 0.15
_TO, _NA = codes.encode("とな")


class Surprise(NamedTuple):
    """Of each shared run, in nats, by a model of the kana that follow each other."""

    in_prose: Column
    in_poetry: Column


def run_surprise(pairs: WindowPairs) -> Surprise:
    runs, kana = pairs.runs, pairs.borrower.windows["kana"]
    rows, start = pairs.borrower.rows[runs.pair], runs.borrower_start
    found = []
    for vocabulary, opening in (
        (prose_vocabulary(), pairs.borrower.at("rarity", runs.pair, start, 0)),
        (pairs.vocabulary, pairs.source.at("rarity", runs.pair, runs.source_start, 0)),
    ):
        total = _kana_surprise(kana, vocabulary).cumsum(1)
        rest = total[rows, start + runs.length - 1] - total[rows, start + SHORTEST_RUN - 1]
        found.append(opening / RARITY_SCALE + rest)
    return Surprise(*found)


def _kana_surprise(kana: Column, vocabulary: Vocabulary) -> Column:
    """Of each kana after those before it. A longer history is smoothed towards the next shorter one."""
    chance = np.full(kana.shape, 1 / len(codes.ALPHABET))
    history = vocabulary.count("phrase", codes.ngrams(kana, 2))
    for length in range(2, _LONGEST_HISTORY + 1):
        counts = vocabulary.count("phrase", codes.ngrams(kana, length + 1))
        seen, tried = (each[:, :-length].astype(float) for each in (counts, history))
        chance[:, length:] = (seen + _SMOOTHING * chance[:, length:]) / (tried + _SMOOTHING)
        history = counts
    surprise: Column = -np.log(chance)
    return surprise


def _open_words(pairs: WindowPairs) -> tuple[Column, Column]:
    """Whether each run starts where a word does, in the prose and in the poem."""
    runs = pairs.runs
    return (
        pairs.borrower.openings[runs.pair] >> runs.borrower_start & 1,
        pairs.source.openings[runs.pair] >> runs.source_start & 1,
    )


def evidence_by_kana(pairs: WindowPairs, surprise: Surprise) -> tuple[Column, Column]:
    """For each pair and each kana of the prose, its share of the evidence of runs, and of words."""
    runs, parts = pairs.runs, pairs.parts
    here, there = _open_words(pairs)
    of_runs = (2 * surprise.in_prose + surprise.in_poetry) / 3 - _CHANCE_RUN + here + 2 * there
    of_words = (2 * prose_vocabulary().part_rarity + pairs.vocabulary.part_rarity)[parts.word] / 3
    start, end = (
        pairs.borrower.at(field, parts.pair, parts.borrower_slot).astype(np.intp)
        for field in ("word_start", "word_end")
    )
    return (
        _spread(len(pairs), runs.pair, runs.borrower_start, runs.length, of_runs),
        _spread(len(pairs), parts.pair, start, end - start, of_words - _CHANCE_WORD),
    )


def _spread(count: int, pair: Column, start: Column, length: Column, values: Column) -> Column:
    item = np.repeat(np.arange(len(pair)), length)
    place = np.arange(len(item)) + (start + length - length.cumsum())[item]
    table = np.zeros(count * KANA, np.float32)
    np.maximum.at(table, pair[item] * KANA + place, (values / length).astype(np.float32)[item])
    return table.reshape(count, KANA)


def _gains(evidence: Column, gap: float) -> tuple[Column, Column]:
    """The running total at each place, and the most that a span which ends there holds."""
    total = np.zeros((len(evidence), KANA + 1), np.float32)
    np.cumsum(np.where(evidence > 0, evidence, np.float32(-gap)), axis=1, out=total[:, 1:])
    return total, total - np.minimum.accumulate(total, axis=1)


def in_best_span(evidence: Column, gap: float = _GAP) -> Column:
    """The evidence inside each pair's strongest stretch of kana, and 0 outside it."""
    _, gains = _gains(evidence, gap)
    places, end = np.arange(KANA + 1), gains.argmax(1)[:, None]
    start = np.where((gains == 0) & (places <= end), places, 0).max(1, keepdims=True)
    inside: Column = evidence * ((places[:-1] >= start) & (places[:-1] < end))
    return inside


def span_features(pairs: WindowPairs) -> Features:
    surprise, pair = run_surprise(pairs), pairs.runs.pair
    in_both = np.minimum(surprise.in_prose, surprise.in_poetry + 1)
    here, there = _open_words(pairs)
    of_runs, of_words = evidence_by_kana(pairs, surprise)
    spans = {"span": np.maximum(of_runs, of_words), "span_of_both": of_runs + of_words}
    return {
        "surprise": np.sqrt(pairs.largest(pair, in_both)[0].clip(4)),
        "surprise_in_poetry": np.sqrt(pairs.largest(pair, surprise.in_poetry)[0].clip(4)),
        "surprises_in_poetry": np.sqrt(pairs.total(pair, (surprise.in_poetry - 8).clip(0))),
        "surprises_from_a_word": np.sqrt(pairs.total(pair, (in_both - _CHANCE_RUN).clip(0) * there)),
        "surprises_from_both_words": np.sqrt(
            pairs.total(pair, (in_both - _CHANCE_RUN).clip(0) * here * there)
        ),
        **{name: np.sqrt(_gains(evidence, _GAP)[1].max(1)) for name, evidence in spans.items()},
        **_framing(pairs, np.sqrt((surprise.in_prose - 5).clip(0))),
    }


def _framing(pairs: WindowPairs, weight: Column) -> Features:
    """Whether the prose cuts the phrase out as the poem's lines do, and closes it with と or など."""
    runs = pairs.runs
    start, end = runs.borrower_start, runs.borrower_start + runs.length
    last, following, second = (
        pairs.borrower.at("kana", runs.pair, np.minimum(end + step, KANA - 1)) for step in (-1, 0, 1)
    )
    quoted = (last == _TO) | (following == _TO) | (following == _NA) & (second == _TO)
    clauses, lines = (side.at("line_end", runs.pair) for side in (pairs.borrower, pairs.source))
    opens_clause = (clauses == start[:, None]).any(1) | (start == 0)
    opens_line = (lines == runs.source_start[:, None]).any(1) | (runs.source_start == 0)
    closes_line = (lines == (runs.source_start + runs.length)[:, None]).any(1)
    conditions = {
        "clause_opens_a_line": opens_clause & opens_line,
        "closes_a_line": closes_line,
        "line_then_to": closes_line & quoted,
        "clause_then_to": opens_clause & quoted,
        "line_opens_clause_then_to": opens_clause & opens_line & quoted,
    }
    return {name: pairs.largest(runs.pair, weight * met)[0] for name, met in conditions.items()}
