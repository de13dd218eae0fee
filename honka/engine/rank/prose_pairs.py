"""Pairs of prose and a poem, in which a reworded key phrase counts as a shared run: 心の闇 for 心は闇に."""

from functools import cached_property

import numpy as np

from honka.engine.index.cues import equal_pairs, matches
from honka.engine.index.missed_words import with_missed_words
from honka.engine.index.window import RARITY_SCALE, RUN_LENGTHS, SHORTEST_RUN, Column
from honka.engine.index.word_pairs import PairCalls, shipped_word_pairs
from honka.engine.rank.matching import Runs, Side, WindowPairs, bits

# A longer phrase would count as a rare run, though only its two words are the poem's.
_LONGEST_PHRASE = 7


class ProsePairs(WindowPairs):
    @classmethod
    def of(cls, pairs: WindowPairs) -> "ProsePairs":
        """The same pairs, with the poems' words as their editors tagged them."""
        source = Side(with_missed_words(pairs.source.windows), pairs.source.rows)
        return cls(pairs.borrower, source, pairs.vocabulary)

    @cached_property
    def calls(self) -> tuple[Column, PairCalls]:
        """Each pair of words in the prose that stands for the poem, and the pair of windows that it is in."""
        table = shipped_word_pairs()
        calls = table.calls(self.borrower.windows)
        poems = table.rows_of(self.source["place"])
        pair, call = equal_pairs((self.borrower.rows, poems), (calls.window, calls.poem))
        return pair, PairCalls(*(column[call] for column in calls))

    @cached_property
    def exact_runs(self) -> Runs:
        return WindowPairs(self.borrower, self.source, self.vocabulary).runs

    @cached_property
    def reworded(self) -> Runs:
        """For each pair of windows, the short phrase that most stands for the poem and is not its wording."""
        (pair, calls), parts, exact = self.calls, self.parts, self.exact_runs
        length = (calls.end - calls.start).astype(np.intp)
        call, run = matches(pair, exact.pair)
        # The last kana may be an inflection.
        covered = (exact.borrower_start[run] <= calls.start[call]) & (
            exact.borrower_start[run] + exact.length[run] >= calls.end[call] - 1
        )
        wanted = (length > SHORTEST_RUN) & (length <= _LONGEST_PHRASE)
        wanted[call[covered]] = False
        opens = self.borrower.at("word_start", parts.pair, parts.borrower_slot)
        call, part = equal_pairs((pair, calls.start), (parts.pair, opens))
        call, part = call[wanted[call]], part[wanted[call]]
        order = np.lexsort((calls.start[call], -calls.share[call], pair[call]))
        first = order[np.unique(pair[call[order]], return_index=True)[1]]
        call, part = call[first], part[first]

        here = calls.start[call].astype(np.intp)
        there = self.source.at("word_start", pair[call], parts.source_slot[part]).astype(np.intp)
        column = np.minimum(length[call], RUN_LENGTHS[-1]) - SHORTEST_RUN
        rarity, in_prose = (
            side.at("rarity", pair[call], start, column) / RARITY_SCALE
            for side, start in ((self.source, there), (self.borrower, here))
        )
        return Runs(pair[call], here, there, length[call], rarity, in_prose)

    @cached_property
    def runs(self) -> Runs:
        exact, reworded = self.exact_runs, self.reworded
        taken = np.zeros(len(self), np.int64)
        taken[reworded.pair] = bits(reworded.borrower_start, reworded.borrower_start + reworded.length)
        outside = bits(exact.borrower_start, exact.borrower_start + exact.length) & ~taken[exact.pair] > 0
        joined = [np.concatenate([old[outside], new]) for old, new in zip(exact, reworded, strict=True)]
        order = np.argsort(joined[0], kind="stable")
        return Runs(*(column[order] for column in joined))
