"""Which words belong together: how often haiku join two words, or two kinds of word, by the same particle."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from honka.haiku.judge.context import REMEMBERED, Context, Hashes, Words, mix, words_of
from honka.haiku.model.examples import Token
from honka.haiku.model.lstm import Floats, Integers

_BITS = 24
_STEPS_TO_DOUBLE = 2
_COUNTS = np.append(0, 2 ** (np.arange(255).clip(max=80) / _STEPS_TO_DOUBLE)).astype(np.float32)
"""What each stored byte stands for."""
_WORDS = 250_000
"""About as many as are counted. It only centres the measure of association."""


class Pairing(NamedTuple):
    number: int
    before: Hashes
    word: Hashes
    fewest: int
    """A pair that was seen less often is not kept, to save space."""
    times: int = 1
    """How many pairings share this number, and so its counts."""


class Associations:
    """Counts in a hash table, on a scale of logarithms. No haiku can be read back from it."""

    def __init__(self, table: NDArray[np.uint8]) -> None:
        self._table = table

    @classmethod
    def counted(cls, poems: Sequence[Sequence[Token]]) -> "Associations":
        seen: dict[int, list[Integers]] = {1: [], 2: []}
        for _, context, words in read_through(poems):
            for pairing in _pairings(context, words[:, None]):
                for slots, fewest in zip(_slots(pairing), (pairing.fewest, 2, 2), strict=True):
                    seen[fewest].append(slots.ravel())
        table = np.zeros(1 << _BITS, np.uint8)
        for fewest, parts in seen.items():
            slots, counts = np.unique(np.concatenate(parts), return_counts=True)
            table[slots[counts >= fewest]] = 1 + np.round(
                np.log2(counts[counts >= fewest]) * _STEPS_TO_DOUBLE
            )
        return cls(table)

    @classmethod
    def unpacked(cls, packed: NDArray[np.uint8]) -> "Associations":
        low, high, values = np.frombuffer(zlib.decompress(packed.tobytes()), np.uint8).reshape(3, -1)
        table = np.zeros(1 << _BITS, np.uint8)
        table[np.cumsum(high.astype(np.int64) << 8 | low)] = values
        return cls(table)

    def packed(self) -> NDArray[np.uint8]:
        """The gaps between the slots in use, and their values."""
        slots = np.union1d(np.flatnonzero(self._table), np.arange(0, 1 << _BITS, 1 << 15))
        gaps = np.diff(slots, prepend=0)
        rows = np.array([gaps & 255, gaps >> 8, self._table[slots]], np.uint8)
        return np.frombuffer(zlib.compress(rows.tobytes(), 9), np.uint8)

    def features(self, context: Context, words: Words) -> Iterator[Floats]:
        """For each pairing, how often it was seen, and how much more often than by chance, as logarithms."""
        for pairing in _pairings(context, words):
            both, before, word = (_COUNTS.take(self._table.take(slots)) for slots in _slots(pairing))
            yield np.log(both + 0.3)
            yield np.log((both + 0.5) / (before * word / (_WORDS * pairing.times) + 0.5))


def read_through(poems: Sequence[Sequence[Token]]) -> Iterator[tuple[Integers, Context, Words]]:
    """Word by word through all the poems at once: those not yet ended, their context and their next word."""
    numbers = {token: number for number, token in enumerate({token for poem in poems for token in poem})}
    table, lengths = words_of(list(numbers)), np.array([len(poem) for poem in poems])
    rows, context = np.arange(len(poems), dtype=np.int64), Context.start(len(poems))
    for step in range(lengths.max()):
        going = lengths[rows] > step
        rows, context = rows[going], context[going]
        words = table[[numbers[poems[row][step]] for row in rows.tolist()]]
        yield rows, context, words
        context = context.after(words)


def _pairings(context: Context, words: Words) -> Iterator[Pairing]:
    lemma, kind, form = words["lemma"], words["kind"], context.form_of(words)
    lemmas, kinds, links, forms = (
        np.hsplit(field, field.shape[1])
        for field in (context.lemmas, context.kinds, context.links, context.forms)
    )
    content = words["is_content"]
    yield Pairing(0, context.spelling, words["spelling"], 1)
    yield Pairing(1, mix(*forms), form, 2)
    yield Pairing(2, context.pattern, form, 2)
    yield Pairing(3, mix(lemmas[0], links[0]), lemma, 1)
    yield Pairing(4, mix(kinds[0], links[0]), lemma, 1)
    yield Pairing(5, mix(lemmas[0], links[0]), kind, 1)
    yield Pairing(6, mix(kinds[0], links[0]), kind, 2)
    # Further back, a particle belongs with any word, so all count as one.
    lemma, kind = lemma * content, kind * content
    yield Pairing(7, mix(kinds[0], links[0], kinds[1], links[1]), kind, 1)
    yield Pairing(8, mix(kinds[1], links[1]), lemma, 1)
    yield Pairing(9, mix(lemmas[1], links[1], links[0]), kind, 2)
    yield Pairing(10, mix(kinds[2], links[2]), lemma, 2)
    for back in range(REMEMBERED):
        yield Pairing(11, lemmas[back], lemma, 2, REMEMBERED)
        yield Pairing(12, kinds[back], kind, 2, REMEMBERED)


def _slots(pairing: Pairing) -> Iterator[Integers]:
    """Where the counts are of the pair, of its first part and of its second."""
    before = mix(2 * pairing.number, pairing.before)
    for key in (mix(before, pairing.word), before, mix(2 * pairing.number + 1, pairing.word)):
        yield (key >> np.uint64(64 - _BITS)).view(np.int64)
