"""From a reading to the words that are stored for it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from honka.text.lexicon.align import loose_key
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reading import Form, Reading, Word
from honka.text.script.kana import key_of
from honka.text.words.given import words_of
from honka.text.words.headwords import AUXILIARY, Headword, joined_words, kanji_in
from honka.text.words.homophones import Context, likeliest
from honka.text.words.lemmas import divided, possible_words

_WORDS_NEAR = 16


class Token(NamedTuple):
    """One word of a text. The kana of a text's tokens add up to its reading."""

    text: str
    """As written. Empty for a の that is read but not written."""
    kana: str
    lemma: str
    lemma_kana: str
    pos: str
    tagged: bool
    """False if honka found the word, or chose among homophones that its source does not tell apart."""


class Slot(NamedTuple):
    """A word of a text, before its homophones are told apart."""

    text: str
    kana: str
    possible: tuple[Headword, ...]
    start: int
    end: int


def tokens_of(reading: Reading, lexicon: Lexicon, form: Form, tags: Sequence[Word] = ()) -> tuple[Token, ...]:
    """The words by a source's `tags`, or else by those that the reader found. It reads again if need be."""
    has_words = reading.words and reading.words[0].inferred
    slots = slots_of(
        reading, tags or (reading.words if has_words else words_of(reading, lexicon, form)), bool(tags)
    )
    tokens = []
    for slot, context in with_contexts(reading, slots):
        word = likeliest(slot.kana, slot.possible, context) if context else slot.possible[0]
        tagged = bool(tags) and not context
        tokens.append(_token(slot.text, slot.kana, word, tagged))
    return tuple(tokens)


@lru_cache(maxsize=1 << 16)
def _token(text: str, kana: str, word: Headword, tagged: bool) -> Token:
    """Words recur. One object for each saves most of their memory, and of the time to pass them on."""
    return Token(text, kana, word.lemma, word.kana, word.pos, tagged)


def slots_of(reading: Reading, words: Sequence[Word], tagged: bool) -> list[Slot]:
    slots, written = [], 0
    if not tagged:
        words = [part for word in words for part in _parts_of(word)]
    for word, (start, end) in zip(words, pairwise(_cuts(words, reading.kana)), strict=True):
        if start < end:
            text = reading.text[max(reading.starts[start], written) : reading.ends[end - 1]]
            kana, written = reading.kana[start:end], reading.ends[end - 1]
            if word.lemma_kana:
                possible: tuple[Headword, ...] = (Headword(word.lemma_kana, (word.pos,), (word.lemma,)),)
            else:
                possible = possible_words(text, kana, word.lemma, word.pos, tagged)
            slots.append(Slot(text, kana, possible, start, end))
    return list(_joined(slots, reading))


def _parts_of(word: Word) -> tuple[Word, ...]:
    """A word that the reader has from a run of kanji is its own lemma."""
    may_be_several = len(word.surface) == len(word.lemma) > 1 and len(kanji_in(word.lemma)) > 1
    return divided(word.lemma, word.kana, word.pos) if may_be_several else (word,)


def _joined(slots: list[Slot], reading: Reading) -> Iterator[Slot]:
    at, key, nouns = 0, reading.key, joined_words()
    while at < len(slots):
        slot, following = slots[at], slots[at + 1 : at + 3]
        noun = nouns.get(key[slot.start : following[0].end]) if following else None
        # In 寝覚めて the two are verbs after all.
        as_verb = noun and any(
            each.kana in ("て", "つつ")
            or (each.possible[0].pos == AUXILIARY and each.possible[0].lemma != "なり")
            for each in following[1:]
        )
        if noun and not as_verb and slot.end not in reading.line_ends:
            second = following[0]
            slot, at = (
                Slot(slot.text + second.text, slot.kana + second.kana, (noun,), slot.start, second.end),
                at + 1,
            )
        yield slot
        at += 1


def with_contexts(reading: Reading, slots: Sequence[Slot]) -> Iterator[tuple[Slot, Context | None]]:
    """Only a word that has homophones gets a context."""
    key = reading.key
    keys = [key[slot.start : slot.end] for slot in slots]
    for at, slot in enumerate(slots):
        if len(slot.possible) == 1:
            yield slot, None
        else:
            near = keys[max(at - _WORDS_NEAR, 0) : at] + keys[at + 1 : at + _WORDS_NEAR]
            yield slot, Context.of(key, slot.start, slot.end, near)


def _cuts(words: Sequence[Word], kana: str) -> list[int]:
    """Where the words meet in `kana`, which may differ a little from theirs."""
    cuts = list(accumulate((len(word.kana) for word in words), initial=0))
    theirs = "".join(word.kana for word in words)
    if key_of(theirs) == key_of(kana):
        return cuts
    moved: dict[int, int] = {}
    for _, first, last, start, end in Levenshtein.opcodes(
        loose_key(theirs), loose_key(kana), score_hint=64
    ).as_list():
        moved |= {at: start + (at - first) * (end - start) // (last - first) for at in range(first, last)}
    return [cut and moved.get(cut, len(kana)) for cut in cuts]
